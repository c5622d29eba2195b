package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.Collation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Functions that measure, cut, join and pad text. */
public final class TextFunctions {
  /** The most characters that padding or repeating may make. */
  private static final int LONGEST = 1_000_000;

  private TextFunctions() {}

  public static int length(Environment env, String text) {
    return env.has(ExpressionQuirk.COUNTS_UTF16_UNITS)
        ? text.length()
        : text.codePointCount(0, text.length());
  }

  /** The characters from one position up to another, counted from 0 and clamped to the text. */
  public static String slice(Environment env, String text, long from, long to) {
    int length = length(env, text);
    int start = (int) Math.max(0, Math.min(from, length));
    int end = (int) Math.max(start, Math.min(to, length));
    return length == text.length()
        ? text.substring(start, end)
        : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
  }

  /** Keeps positions far from overflow; no text is this long. */
  public static long position(Object number) {
    return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, (Long) number));
  }

  public static Expr changeCase(Call call, boolean upper) throws SQLException {
    Collation collation = call.env().collation(call.textType());
    return call.text(0)
        .map(
            call.textType(),
            s -> upper ? collation.upper((String) s) : collation.lower((String) s));
  }

  /** Only of ASCII, which every encoding numbers alike. */
  public static Expr character(Call call, Type type) throws SQLException {
    return call.integer(0)
        .map(
            type,
            code -> {
              if ((Long) code < 1 || (Long) code > 127) {
                throw call.unsupported();
              }
              return Character.toString(((Long) code).intValue());
            });
  }

  public static Expr characters(Call call, Type type) throws SQLException {
    return call.text(0).map(type, s -> (long) length(call.env(), (String) s));
  }

  public static Expr reverse(Call call) throws SQLException {
    return call.text(0)
        .map(call.textType(), s -> new StringBuilder((String) s).reverse().toString());
  }

  public static Expr space(Call call) throws SQLException {
    return repeat(call.with(Expr.constant(Type.of(TypeKind.UNTYPED), " "), call.argument(0)));
  }

  /** The operator {@code ||}. */
  public static Expr join(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        call.converted("t"),
        v -> {
          call.env().meter().make(HeapSize.of(v[0]) + HeapSize.of(v[1]));
          return (String) v[0] + v[1];
        });
  }

  /** Joins the arguments, or with a separator those after the first. */
  public static Expr concat(Call call, @Nullable Expr separator, boolean skipsNulls)
      throws SQLException {
    Environment env = call.env();
    List<Expr> parts = new ArrayList<>();
    for (int i = separator == null ? 0 : 1; i < call.count(); i++) {
      parts.add(call.argument(i).kind().isText() ? call.argument(i) : call.text(i));
    }
    return Expr.of(
        call.textType(),
        call.arguments(),
        () -> {
          Object between = separator == null ? "" : separator.get();
          if (between == null) {
            return null;
          }
          StringJoiner joined = new StringJoiner((String) between);
          for (Expr part : parts) {
            Object value = part.get();
            if (value != null) {
              joined.add((String) value);
            } else if (!skipsNulls) {
              return null;
            }
          }
          env.meter().make(HeapSize.ofText(joined.length()));
          return joined.toString();
        });
  }

  /** Cuts so many characters out of a text, from a position that is counted from 1. */
  public interface Cut {
    String apply(Environment env, String text, long start, long count) throws SQLException;
  }

  public static Expr substring(Call call, Cut cut) throws SQLException {
    if (call.keywords().get(1).equals("FOR")) {
      Expr start = call.count() > 2 ? call.argument(2) : Expr.constant(Type.INTEGER, 1L);
      return substring(call.with(call.argument(0), start, call.argument(1)), cut);
    }
    return Expr.strict(
        cutType(call, 2),
        call.converted("ti"),
        v ->
            cut.apply(
                call.env(),
                (String) v[0],
                position(v[1]),
                v.length > 2 ? position(v[2]) : Long.MAX_VALUE / 2));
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

  /**
   * LEFT or RIGHT. With {@code negativeDrops}, a negative count drops so many from the other end.
   */
  public static Expr end(Call call, boolean left, boolean negativeDrops) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        cutType(call, 1),
        call.converted("ti"),
        v -> {
          int length = length(env, (String) v[0]);
          long count = position(v[1]);
          count = count < 0 && negativeDrops ? length + count : count;
          return left
              ? slice(env, (String) v[0], 0, count)
              : slice(env, (String) v[0], length - count, length);
        });
  }

  /** The texts whose repeats TRIM removes, given its second argument. */
  public interface Trimmed {
    List<String> of(Call call, String argument) throws SQLException;
  }

  /** Takes TRIM's argument for a set of characters. */
  public static List<String> eachCharacter(Call call, String argument) {
    return argument.codePoints().mapToObj(Character::toString).toList();
  }

  /** Lists TRIM, LTRIM and RTRIM. */
  public static void addTrims(FunctionTable table, Trimmed trimmed) {
    table.add("TRIM", 1, 2, call -> trim(call, trimmed));
    table.add("LTRIM", 1, 2, call -> trim(call, true, false, trimmed));
    table.add("RTRIM", 1, 2, call -> trim(call, false, true, trimmed));
  }

  private static Expr trim(Call call, Trimmed trimmed) throws SQLException {
    String words = String.join(" ", call.keywords());
    boolean turned = call.count() == 2 && call.keywords().get(1).equals("FROM");
    Call plain = turned ? call.with(call.argument(1), call.argument(0)) : call;
    return trim(plain, !words.contains("TRAILING"), !words.contains("LEADING"), trimmed);
  }

  public static Expr trim(Call call, boolean leading, boolean trailing, Trimmed trimmed)
      throws SQLException {
    return Expr.strict(
        call.textType(),
        call.converted("t"),
        v -> {
          String text = (String) v[0];
          List<String> units = trimmed.of(call, v.length > 1 ? (String) v[1] : " ");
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

  /** What LPAD and RPAD fill with, given their third argument; null makes the result NULL. */
  public interface Filler {
    @Nullable String of(Call call, String argument, long wanted, long missing) throws SQLException;
  }

  /** Lists LPAD and RPAD. */
  public static void addPads(FunctionTable table, Filler filler) {
    table.add("LPAD", 2, 3, call -> pad(call, true, filler));
    table.add("RPAD", 2, 3, call -> pad(call, false, filler));
  }

  private static Expr pad(Call call, boolean left, Filler filler) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("tit"),
        v -> {
          String text = (String) v[0];
          long wanted = bounded(call, position(v[1]));
          long missing = wanted - length(env, text);
          String fill = filler.of(call, v.length > 2 ? (String) v[2] : " ", wanted, missing);
          if (fill == null) {
            return null;
          } else if (missing <= 0 || fill.isEmpty()) {
            return slice(env, text, 0, wanted);
          }
          String padding =
              slice(env, fill.repeat((int) (missing / length(env, fill) + 1)), 0, missing);
          return left ? padding + text : text + padding;
        });
  }

  public static Expr repeat(Call call) throws SQLException {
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
}
