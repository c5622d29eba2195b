package io.formlock.jdbc.dialect.h2.eval;

import io.formlock.jdbc.dialect.h2.collation.H2Collations;
import io.formlock.jdbc.eval.ByteFunctions;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.ChoiceFunctions;
import io.formlock.jdbc.eval.Comparison;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.FunctionTable.Body;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.eval.Like;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.SearchFunctions;
import io.formlock.jdbc.eval.TextFunctions;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** The functions that are computed for H2. */
final class H2Functions {

  /** The modes that change what text functions return. */
  private static final Pattern UNUSUAL_MODE = Pattern.compile("(?i)Oracle|MSSQLServer|DB2|Derby");

  private H2Functions() {}

  static FunctionTable table() {
    FunctionTable table = new FunctionTable("!?~\\*?|(NOT )?REGEXP");
    table.add(Operator.CONCATENATION, inUsualMode(TextFunctions::join));
    table.add(Operator.LIKE, call -> like(call, false));
    table.add(Operator.LIKE_IGNORING_CASE, call -> like(call, true));
    table.add(
        "LENGTH CHAR_LENGTH CHARACTER_LENGTH",
        1,
        1,
        call -> TextFunctions.characters(call, Type.BIGINT));
    table.add("CONCAT", 1, FunctionTable.MANY, call -> TextFunctions.concat(call, null, true));
    table.add("CONCAT_WS", 2, FunctionTable.MANY, H2Functions::concatWithSeparator);
    table.add("SUBSTRING SUBSTR", 2, 3, call -> TextFunctions.substring(call, H2Functions::cut));
    table.add("LEFT", 2, 2, call -> TextFunctions.end(call, true, false));
    table.add("RIGHT", 2, 2, call -> TextFunctions.end(call, false, false));
    table.add("BTRIM", 1, 2, call -> TextFunctions.trim(call, true, true, H2Functions::trimmed));
    table.add("SPACE", 1, 1, TextFunctions::space);
    table.add(
        "CHR CHAR", 1, 1, call -> TextFunctions.character(call, Type.of(TypeKind.CHAR, 1, 0)));
    table.add("OCTET_LENGTH", 1, 1, call -> ByteFunctions.length(call, Type.BIGINT, 1));
    table.add("BIT_LENGTH", 1, 1, call -> ByteFunctions.length(call, Type.BIGINT, 8));
    table.add(
        "ASCII",
        1,
        1,
        call -> ByteFunctions.ascii(call, Type.INTEGER, text -> text.charAt(0), null));
    table.add("POSITION", 2, 2, H2Functions::locate);
    table.add("LOCATE", 2, 3, H2Functions::locate);
    table.add("INSTR", 2, 2, call -> locate(call.with(call.argument(1), call.argument(0))));
    table.add("TRANSLATE", 3, 3, call -> SearchFunctions.translate(call, false));
    table.add("NVL", 2, 2, ChoiceFunctions::coalesce);
    table.add("NVL2", 3, 3, ChoiceFunctions::ifNotNull);
    table.add("CASEWHEN", 3, 3, ChoiceFunctions::ifTrue);
    table.add("NULLIF", 2, 2, call -> ChoiceFunctions.nullIf(call, false));
    table.add("GREATEST", 1, FunctionTable.MANY, call -> extreme(call, 1));
    table.add("LEAST", 1, FunctionTable.MANY, call -> extreme(call, -1));
    table.add("ABS", 1, 1, call -> NumberFunctions.abs(call, type -> type));
    table.add("SIGN", 1, 1, call -> NumberFunctions.sign(call, Type.INTEGER));
    table.add("TRUNC", 1, 2, call -> NumberFunctions.round(call, RoundingMode.DOWN));
    table.add("TRUNCATE", 2, 2, call -> NumberFunctions.round(call, RoundingMode.DOWN));
    table.add("SQRT", 1, 1, call -> NumberFunctions.root(call, false));
    table.add("POWER", 2, 2, call -> NumberFunctions.power(call, true));
    TextFunctions.addTrims(table, H2Functions::trimmed);
    TextFunctions.addPads(
        table, (call, fill, wanted, missing) -> fill.isEmpty() ? " " : fill.substring(0, 1));
    H2Regex.addTo(table);
    H2Dates.addTo(table);
    table.wrap(H2Functions::inUsualMode);
    return table;
  }

  private static Body inUsualMode(Body body) {
    return call -> {
      if (UNUSUAL_MODE.matcher(call.env().setting("mode")).matches()
          && !call.name().matches("LOWER|UPPER|COALESCE")) {
        throw call.env().unsupported(call.name() + "() in this mode of H2");
      }
      return body.compile(call);
    };
  }

  private static Expr like(Call call, boolean ignoreCase) throws SQLException {
    Environment env = call.env();
    Expr subject = call.argument(0);
    Expr pattern = call.argument(1);
    // A literal pattern without wildcards becomes =, for which a CHAR's padding does not count.
    if (!ignoreCase
        && subject.kind() == TypeKind.CHAR
        && pattern.constant()
        && !hasParameter(call.nodes().get(1))
        && pattern.get() instanceof String text
        && !text.contains("%")
        && !text.contains("_")) {
      if (call.count() > 2 || text.contains("\\")) {
        throw env.unsupported("an escaped LIKE pattern without wildcards on a CHAR");
      }
      return Comparison.of(env, subject, pattern).test(SqlKind.EQUALS);
    }
    Type.Rules rules =
        ignoreCase ? new Type.Rules(H2Collations.CASELESS_TYPE, "") : subject.type().rules();
    return Like.compile(
        call,
        Like.escape(call, env.setting("default_escape")),
        env.collation(Type.text(TypeKind.VARCHAR, rules))::foldForLike,
        Like.DanglingEscape.GIVES_NULL);
  }

  private static boolean hasParameter(SqlNode node) {
    return node instanceof SqlDynamicParam
        || SyntaxTree.children(node).stream().anyMatch(H2Functions::hasParameter);
  }

  /** One CONCAT_WS is merged into another around it, whatever their separators. */
  private static Expr concatWithSeparator(Call call) throws SQLException {
    if (call.nodes().stream()
        .anyMatch(
            each -> each instanceof FunctionCall inner && inner.upperName().equals("CONCAT_WS"))) {
      throw call.unsupported();
    }
    Expr separator = call.text(0);
    return TextFunctions.concat(
        call,
        Expr.of(
            separator.type(),
            List.of(separator),
            () -> Objects.requireNonNullElse(separator.get(), "")),
        true);
  }

  private static String cut(Environment env, String text, long start, long count) {
    long from = start < 0 ? text.length() + start : Math.max(start - 1, 0);
    return TextFunctions.slice(env, text, from, from + count);
  }

  private static List<String> trimmed(Call call, String removed) throws SQLException {
    if (removed.length() != 1 && (call.name().equals("TRIM") || removed.isEmpty())) {
      throw call.unsupported();
    }
    return TextFunctions.eachCharacter(call, removed);
  }

  /** A start before the first character would search backwards. */
  private static Expr locate(Call call) throws SQLException {
    if (call.count() < 3) {
      return SearchFunctions.locate(call, String::indexOf);
    }
    Expr start =
        call.integer(2)
            .map(
                Type.BIGINT,
                position -> {
                  if ((Long) position < 1) {
                    throw call.unsupported();
                  }
                  return position;
                });
    return SearchFunctions.locate(
        call.with(call.argument(0), call.argument(1), start), String::indexOf);
  }

  private static Expr extreme(Call call, int sign) throws SQLException {
    return ChoiceFunctions.extreme(
        call, sign, call.env().setting("mode").matches("(?i)PostgreSQL|MSSQLServer|LEGACY"));
  }
}
