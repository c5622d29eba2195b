package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.H2;
import static io.formlock.jdbc.eval.Functions.H2_MY;
import static io.formlock.jdbc.eval.Functions.MANY;
import static io.formlock.jdbc.eval.Functions.MY;
import static io.formlock.jdbc.eval.Functions.PG;
import static io.formlock.jdbc.eval.Functions.PG_H2;
import static io.formlock.jdbc.eval.Functions.PG_MY;

import io.formlock.jdbc.collation.Collation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Functions that measure, cut, join and pad text. H2 counts UTF-16 units, the others characters.
 */
final class TextFunctions {
  /** The most characters that padding or repeating may make. */
  private static final int LONGEST = 1_000_000;

  private TextFunctions() {}

  static void define(Functions functions) {
    functions.add(ALL, "LOWER LCASE", 1, 1, call -> changeCase(call, false));
    functions.add(ALL, "UPPER UCASE", 1, 1, call -> changeCase(call, true));
    functions.add(PG, "INITCAP", 1, 1, TextFunctions::initcap);
    functions.add(ALL, "CHAR_LENGTH CHARACTER_LENGTH", 1, 1, TextFunctions::characters);
    functions.add(PG_H2, "LENGTH", 1, 1, TextFunctions::characters);
    functions.add(ALL, "CONCAT", 1, MANY, call -> concat(call, null));
    functions.add(ALL, "CONCAT_WS", 2, MANY, call -> concat(call, call.text(0)));
    functions.add(ALL, "SUBSTRING SUBSTR", 2, 3, TextFunctions::substring);
    functions.add(MY, "MID", 2, 3, TextFunctions::substring);
    functions.add(ALL, "LEFT", 2, 2, call -> end(call, true));
    functions.add(ALL, "RIGHT", 2, 2, call -> end(call, false));
    functions.add(ALL, "TRIM", 1, 2, TextFunctions::trim);
    functions.add(PG_H2, "BTRIM", 1, 2, call -> trim(call, true, true));
    functions.add(ALL, "LTRIM", 1, 2, call -> trim(call, true, false));
    functions.add(ALL, "RTRIM", 1, 2, call -> trim(call, false, true));
    functions.add(ALL, "LPAD", 2, 3, call -> pad(call, true));
    functions.add(ALL, "RPAD", 2, 3, call -> pad(call, false));
    functions.add(ALL, "REPEAT", 2, 2, TextFunctions::repeat);
    functions.add(
        PG_MY,
        "REVERSE",
        1,
        1,
        call ->
            call.text(0)
                .map(call.textType(), s -> new StringBuilder((String) s).reverse().toString()));
    functions.add(
        H2_MY,
        "SPACE",
        1,
        1,
        call -> repeat(call.with(Expr.constant(Type.of(TypeKind.UNTYPED), " "), call.argument(0))));
    functions.add(PG_H2, "CHR", 1, 1, TextFunctions::character);
    functions.add(H2, "CHAR", 1, 1, TextFunctions::character);
    functions.add(PG, "OVERLAY", 3, 4, TextFunctions::overlay);
    functions.add(MY, "INSERT", 4, 4, TextFunctions::insert);
  }

  static int length(Environment env, String text) {
    return env.isH2() ? text.length() : text.codePointCount(0, text.length());
  }

  /** The characters from one position up to another, counted from 0 and clamped to the text. */
  static String slice(Environment env, String text, long from, long to) {
    int length = length(env, text);
    int start = (int) Math.max(0, Math.min(from, length));
    int end = (int) Math.max(start, Math.min(to, length));
    return length == text.length()
        ? text.substring(start, end)
        : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
  }

  /** Keeps positions far from overflow; no text is this long. */
  static long position(Object number) {
    return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, (Long) number));
  }

  private static Expr changeCase(Call call, boolean upper) throws SQLException {
    Collation collation = call.env().collation(call.textType());
    return call.text(0)
        .map(
            call.textType(),
            s -> upper ? collation.upper((String) s) : collation.lower((String) s));
  }

  /** Only for letters, spaces and hyphens, on which glibc and ICU agree where a word begins. */
  private static Expr initcap(Call call) throws SQLException {
    Collation collation = call.env().collation(call.textType());
    boolean asciiOnly = !collation.upper("é").equals("É");
    return call.text(0)
        .map(
            call.textType(),
            value -> {
              String text = (String) value;
              if (!text.matches(asciiOnly ? "[A-Za-z -]*" : "[A-Za-zÀ-ÖØ-Þà-öø-į -]*")) {
                throw call.unsupported();
              }
              StringBuilder words = new StringBuilder();
              for (int i = 0; i < text.length(); i++) {
                String letter = text.substring(i, i + 1);
                boolean first = i == 0 || !Character.isLetter(text.charAt(i - 1));
                words.append(first ? collation.upper(letter) : collation.lower(letter));
              }
              return words.toString();
            });
  }

  /** Only of ASCII, which every encoding numbers alike. */
  private static Expr character(Call call) throws SQLException {
    return call.integer(0)
        .map(
            call.env().isH2() ? Type.of(TypeKind.CHAR, 1, 0) : call.textType(),
            code -> {
              if ((Long) code < 1 || (Long) code > 127) {
                throw call.unsupported();
              }
              return Character.toString(((Long) code).intValue());
            });
  }

  static Type lengthType(Call call) {
    return call.env().isH2()
        ? Type.BIGINT
        : Type.of(TypeKind.INTEGER, call.env().isMysql() ? 9 : 10, 0);
  }

  private static Expr characters(Call call) throws SQLException {
    return call.text(0).map(lengthType(call), s -> (long) length(call.env(), (String) s));
  }

  /** The operator {@code ||}. */
  static Expr join(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        call.converted("t"),
        v -> {
          call.env().meter().make(HeapSize.of(v[0]) + HeapSize.of(v[1]));
          return (String) v[0] + v[1];
        });
  }

  private static Expr concat(Call call, @Nullable Expr separator) throws SQLException {
    Environment env = call.env();
    List<Expr> parts = new ArrayList<>();
    for (int i = separator == null ? 0 : 1; i < call.count(); i++) {
      // PostgreSQL prints these arguments rather than casting them.
      Expr part = call.argument(i);
      boolean letter = part.kind() == TypeKind.BOOLEAN && env.isPostgres();
      parts.add(
          letter
              ? part.map(call.textType(), v -> (Boolean) v ? "t" : "f")
              : part.kind().isText() ? part : call.text(i));
    }
    return Expr.of(
        call.textType(),
        call.arguments(),
        () -> {
          Object between = separator == null ? "" : separator.get();
          if (between == null && !env.isH2()) {
            return null;
          }
          StringJoiner joined = new StringJoiner(between == null ? "" : (String) between);
          for (Expr part : parts) {
            Object value = part.get();
            if (value != null) {
              joined.add((String) value);
            } else if (env.isMysql() && separator == null) {
              return null;
            }
          }
          env.meter().make(HeapSize.ofText(joined.length()));
          return joined.toString();
        });
  }

  private static Expr substring(Call call) throws SQLException {
    Environment env = call.env();
    // With a text in second place, PostgreSQL's substring matches a regular expression.
    if (env.isPostgres() && call.argument(1).kind().isText()) {
      return RegexFunctions.extract(call, true);
    } else if (call.keywords().get(1).equals("FOR")) {
      Expr start = call.count() > 2 ? call.argument(2) : Expr.constant(Type.INTEGER, 1L);
      return substring(call.with(call.argument(0), start, call.argument(1)));
    }
    return Expr.strict(
        cutType(call, 2),
        call.converted("ti"),
        v -> {
          String text = (String) v[0];
          long start = position(v[1]);
          long count = v.length > 2 ? position(v[2]) : Long.MAX_VALUE / 2;
          if (env.isPostgres()) {
            if (count < 0) {
              throw env.failure("a substring's length is negative", "22011");
            }
            return slice(env, text, start - 1, start - 1 + count);
          }
          long from = start < 0 ? length(env, text) + start : Math.max(start - 1, 0);
          return env.isMysql() && (start == 0 || from < 0)
              ? ""
              : slice(env, text, from, from + count);
        });
  }

  /** The type of so many characters of a column. MariaDB's casts to integers go by this width. */
  private static Type cutType(Call call, int count) throws SQLException {
    Type type = call.textType();
    boolean known =
        count < call.count() && call.argument(count).constant() && call.argument(0).kind().isText();
    long width =
        known
                && call.argument(count).get() instanceof Long most
                && (count == 1
                    || (call.argument(1).constant()
                        && call.argument(1).get() instanceof Long start
                        && start > 0
                        && start + most <= call.argument(0).type().precision()))
            ? most
            : 0;
    return new Type(
        type.kind(),
        (int) Math.max(0, Math.min(width, call.argument(0).type().precision())),
        0,
        type.rules(),
        null);
  }

  private static Expr end(Call call, boolean left) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        cutType(call, 1),
        call.converted("ti"),
        v -> {
          int length = length(env, (String) v[0]);
          long count = position(v[1]);
          count = count < 0 && env.isPostgres() ? length + count : count;
          return left
              ? slice(env, (String) v[0], 0, count)
              : slice(env, (String) v[0], length - count, length);
        });
  }

  private static Expr trim(Call call) throws SQLException {
    String words = String.join(" ", call.keywords());
    boolean turned = call.count() == 2 && call.keywords().get(1).equals("FROM");
    Call plain = turned ? call.with(call.argument(1), call.argument(0)) : call;
    return trim(plain, !words.contains("TRAILING"), !words.contains("LEADING"));
  }

  /** MariaDB removes repeats of a whole string, and the others any of a set of characters. */
  private static Expr trim(Call call, boolean leading, boolean trailing) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("t"),
        v -> {
          String text = (String) v[0];
          String removed = v.length > 1 ? (String) v[1] : " ";
          if (env.isH2()
              && removed.length() != 1
              && (call.name().equals("TRIM") || removed.isEmpty())) {
            throw call.unsupported();
          }
          List<String> units =
              env.isMysql() && !removed.isEmpty()
                  ? List.of(removed)
                  : removed.codePoints().mapToObj(Character::toString).toList();
          int start = 0;
          int end = text.length();
          for (int before = -1; before != end - start; ) {
            before = end - start;
            for (String unit : units) {
              while (leading && start + unit.length() <= end && text.startsWith(unit, start)) {
                start += unit.length();
              }
              while (trailing
                  && start + unit.length() <= end
                  && text.startsWith(unit, end - unit.length())) {
                end -= unit.length();
              }
            }
          }
          return text.substring(start, end);
        });
  }

  private static Expr pad(Call call, boolean left) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("tit"),
        v -> {
          String text = (String) v[0];
          long wanted = bounded(call, position(v[1]));
          String fill = v.length > 2 ? (String) v[2] : " ";
          long missing = wanted - length(env, text);
          if (env.isMysql() && (wanted < 0 || (fill.isEmpty() && missing > 0))) {
            return null;
          } else if (env.isH2()) {
            fill = fill.isEmpty() ? " " : fill.substring(0, 1);
          }
          if (missing <= 0 || fill.isEmpty()) {
            return slice(env, text, 0, wanted);
          }
          String padding =
              slice(env, fill.repeat((int) (missing / length(env, fill) + 1)), 0, missing);
          return left ? padding + text : text + padding;
        });
  }

  private static Expr repeat(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        call.converted("ti"),
        v -> {
          long times = Math.max(0, position(v[1]));
          bounded(call, times * ((String) v[0]).length());
          return ((String) v[0]).repeat((int) times);
        });
  }

  static long bounded(Call call, long length) throws SQLException {
    if (length > LONGEST) {
      throw call.env().unsupported(call.name() + "() with a result of over a million characters");
    }
    call.env().meter().make(HeapSize.ofText(Math.max(0, length)));
    return length;
  }

  private static Expr overlay(Call call) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("tti"),
        v -> {
          long start = position(v[2]) - 1;
          if (start < 0) {
            throw env.failure("a substring's length is negative", "22011");
          }
          long count = v.length > 3 ? position(v[3]) : length(env, (String) v[1]);
          return slice(env, (String) v[0], 0, start)
              + v[1]
              + slice(env, (String) v[0], start + count, Integer.MAX_VALUE);
        });
  }

  private static Expr insert(Call call) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("tiit"),
        v -> {
          String text = (String) v[0];
          long start = position(v[1]) - 1;
          long count = position(v[2]) < 0 ? Integer.MAX_VALUE : position(v[2]);
          return start < 0 || start >= length(env, text)
              ? text
              : slice(env, text, 0, start)
                  + v[3]
                  + slice(env, text, start + count, Integer.MAX_VALUE);
        });
  }
}
