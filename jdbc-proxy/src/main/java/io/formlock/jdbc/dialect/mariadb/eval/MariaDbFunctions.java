package io.formlock.jdbc.dialect.mariadb.eval;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.eval.ByteFunctions;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.ChoiceFunctions;
import io.formlock.jdbc.eval.Comparison;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.eval.Like;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.Ordering;
import io.formlock.jdbc.eval.RegexFunctions;
import io.formlock.jdbc.eval.SearchFunctions;
import io.formlock.jdbc.eval.TextFunctions;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.lex.Setting;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.calcite.sql.SqlKind;

/** The functions that are computed for MariaDB. */
public final class MariaDbFunctions {

  private static final Type HEX_DIGITS = Type.text(TypeKind.VARCHAR, null);

  private MariaDbFunctions() {}

  static FunctionTable table() {
    return table(new MariaDbNumbers());
  }

  /** A new table, whose integers have the types that these rules give. */
  public static FunctionTable table(MariaDbNumbers numbers) {
    FunctionTable table = new FunctionTable("(NOT )?(REGEXP|RLIKE)|XOR");
    RegexFunctions regex = new RegexFunctions(new MariaDbRegex());
    IntFunction<Type> integer = numbers::wholePartType;
    table.add(Operator.LIKE, MariaDbFunctions::like);
    table.add(Operator.REGEXP, call -> regex.matches(call, false));
    table.add("REGEXP_SUBSTR", 2, 2, call -> regex.extract(call, false, ""));
    table.add("REGEXP_REPLACE", 3, 3, call -> regex.replace(call, false, true));
    table.add(
        "CHAR_LENGTH CHARACTER_LENGTH",
        1,
        1,
        call -> TextFunctions.characters(call, integer.apply(9)));
    table.add("CONCAT", 1, FunctionTable.MANY, call -> TextFunctions.concat(call, null, false));
    table.add(
        "CONCAT_WS", 2, FunctionTable.MANY, call -> TextFunctions.concat(call, call.text(0), true));
    table.add(
        "SUBSTRING SUBSTR MID", 2, 3, call -> TextFunctions.substring(call, MariaDbFunctions::cut));
    table.add("LEFT", 2, 2, call -> TextFunctions.end(call, true, false));
    table.add("RIGHT", 2, 2, call -> TextFunctions.end(call, false, false));
    table.add("REVERSE", 1, 1, TextFunctions::reverse);
    table.add("SPACE", 1, 1, TextFunctions::space);
    table.add("INSERT", 4, 4, MariaDbFunctions::insert);
    table.add("LENGTH OCTET_LENGTH", 1, 1, call -> ByteFunctions.length(call, integer.apply(9), 1));
    table.add("BIT_LENGTH", 1, 1, call -> ByteFunctions.length(call, integer.apply(10), 8));
    table.add(
        "ASCII",
        1,
        1,
        call ->
            ByteFunctions.ascii(
                call,
                integer.apply(2),
                text -> text.getBytes(StandardCharsets.UTF_8)[0] & 0xFF,
                0L));
    table.add("MD5", 1, 1, call -> ByteFunctions.digest(call, HEX_DIGITS, "MD5"));
    table.add("SHA SHA1", 1, 1, call -> ByteFunctions.digest(call, HEX_DIGITS, "SHA-1"));
    table.add(
        "SHA2",
        2,
        2,
        call ->
            ByteFunctions.digest(
                call,
                HEX_DIGITS,
                call.argument(1).constant() ? "SHA-" + call.integer(1).get() : ""));
    table.add("POSITION", 2, 2, MariaDbFunctions::locate);
    table.add("LOCATE", 2, 3, MariaDbFunctions::locate);
    table.add("INSTR", 2, 2, call -> locate(call.with(call.argument(1), call.argument(0))));
    table.add("SUBSTRING_INDEX", 3, 3, MariaDbFunctions::substringIndex);
    table.add("STRCMP", 2, 2, call -> strcmp(call).as(integer.apply(1)));
    table.add("NVL", 2, 2, ChoiceFunctions::coalesce);
    table.add("NVL2", 3, 3, ChoiceFunctions::ifNotNull);
    table.add("IF", 3, 3, ChoiceFunctions::ifTrue);
    table.add("ISNULL", 1, 1, call -> ChoiceFunctions.isNull(call.argument(0)));
    table.add("FIELD", 2, FunctionTable.MANY, call -> field(call).as(integer.apply(2)));
    table.add("NULLIF", 2, 2, call -> ChoiceFunctions.nullIf(call, false));
    table.add("GREATEST", 1, FunctionTable.MANY, call -> extreme(call, 1));
    table.add("LEAST", 1, FunctionTable.MANY, call -> extreme(call, -1));
    table.add(
        "ABS",
        1,
        1,
        call -> NumberFunctions.abs(call, type -> numbers.integerType(type.precision())));
    table.add("SIGN", 1, 1, call -> NumberFunctions.sign(call, integer.apply(1)));
    table.add("TRUNCATE", 2, 2, call -> NumberFunctions.round(call, RoundingMode.DOWN));
    table.add("SQRT", 1, 1, call -> NumberFunctions.root(call, true));
    table.add("POWER POW", 2, 2, call -> NumberFunctions.power(call, false));
    TextFunctions.addTrims(
        table, (call, removed) -> removed.isEmpty() ? List.of() : List.of(removed));
    TextFunctions.addPads(
        table,
        (call, fill, wanted, missing) ->
            wanted < 0 || (fill.isEmpty() && missing > 0) ? null : fill);
    MariaDbDates.addTo(table, integer);
    return table;
  }

  private static Expr like(Call call) throws SQLException {
    Environment env = call.env();
    Expr given = Like.escape(call, "\\");
    if (!given.constant()) {
      throw env.unsupported("an ESCAPE that is not a constant");
    }
    String escape = Objects.requireNonNullElse((String) given.get(), "\\");
    if (escape.isEmpty() && !env.syntax().has(Setting.NO_BACKSLASH_ESCAPES)) {
      escape = "\\";
    } else if (escape.matches("[%_[^\\p{ASCII}]]")) {
      throw env.unsupported("an ESCAPE that is a wildcard or not ASCII");
    }
    return Like.compile(
        call,
        Expr.constant(given.type(), escape),
        Like.collation(call)::foldForLike,
        Like.DanglingEscape.IS_LITERAL);
  }

  private static String cut(Environment env, String text, long start, long count) {
    long from = start < 0 ? TextFunctions.length(env, text) + start : start - 1;
    return from < 0 ? "" : TextFunctions.slice(env, text, from, from + count);
  }

  private static Expr extreme(Call call, int sign) throws SQLException {
    if (call.arguments().stream().map(each -> each.kind().isText()).distinct().count() > 1) {
      throw call.unsupported();
    }
    return ChoiceFunctions.extreme(call, sign, false);
  }

  /** Where the first argument is in the second, by their collation. */
  private static Expr locate(Call call) throws SQLException {
    Collation collation = call.env().collation(call.textType());
    return SearchFunctions.locate(
        call, (text, sought, from) -> collated(call, collation, text, sought, from));
  }

  /** MariaDB compares the sought text with each stretch that has as many bytes. */
  public static int collated(Call call, Collation collation, String text, String sought, int from)
      throws SQLException {
    boolean utf8 = collation.name().startsWith("utf8");
    if (!utf8 && !collation.name().startsWith("latin1") && !collation.name().startsWith("ascii")) {
      throw call.unsupported();
    }
    int size = utf8 ? sought.getBytes(StandardCharsets.UTF_8).length : sought.length();
    String key = collation.key(sought + "|");
    for (int start = from; start < text.length(); start = text.offsetByCodePoints(start, 1)) {
      int end = start;
      int bytes = 0;
      while (bytes < size && end < text.length()) {
        int c = text.codePointAt(end);
        bytes += !utf8 || c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
        end += Character.charCount(c);
      }
      if (bytes == size && collation.key(text.substring(start, end) + "|").equals(key)) {
        return start;
      }
    }
    return sought.isEmpty() ? from : -1;
  }

  private static Expr insert(Call call) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("tiit"),
        v -> {
          String text = (String) v[0];
          long start = TextFunctions.position(v[1]) - 1;
          long count =
              TextFunctions.position(v[2]) < 0 ? Integer.MAX_VALUE : TextFunctions.position(v[2]);
          return start < 0 || start >= TextFunctions.length(env, text)
              ? text
              : TextFunctions.slice(env, text, 0, start)
                  + v[3]
                  + TextFunctions.slice(env, text, start + count, Integer.MAX_VALUE);
        });
  }

  private static Expr substringIndex(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        call.converted("tti"),
        v -> {
          String separator = (String) v[1];
          List<String> parts = SearchFunctions.split((String) v[0], separator);
          long count = TextFunctions.position(v[2]);
          int kept = separator.isEmpty() ? 0 : (int) Math.min(Math.abs(count), parts.size());
          return String.join(
              separator,
              count > 0
                  ? parts.subList(0, kept)
                  : parts.subList(parts.size() - kept, parts.size()));
        });
  }

  private static Expr strcmp(Call call) throws SQLException {
    Ordering ordering = new Ordering(call.env(), call.textType());
    return Expr.strict(
        Type.of(TypeKind.INTEGER, 1, 0),
        call.converted("t"),
        v -> (long) Integer.signum(ordering.compare(v[0], v[1])));
  }

  /** MariaDB compares all the arguments in one type, so they must be all texts or all integers. */
  private static Expr field(Call call) throws SQLException {
    if (!call.arguments().stream().allMatch(each -> each.kind().isText())
        && !call.arguments().stream().allMatch(each -> each.kind().isInteger())) {
      throw call.unsupported();
    }
    List<Expr> values = ChoiceFunctions.unified(call.env(), call.arguments());
    Type type = Type.of(TypeKind.INTEGER, 2, 0);
    List<Expr> conditions = new ArrayList<>();
    List<Expr> places = new ArrayList<>();
    for (int i = 1; i < values.size(); i++) {
      conditions.add(Comparison.of(call.env(), values.get(0), values.get(i)).test(SqlKind.EQUALS));
      places.add(Expr.constant(type, (long) i));
    }
    return ChoiceFunctions.firstOf(call.env(), conditions, places, Expr.constant(type, 0L));
  }
}
