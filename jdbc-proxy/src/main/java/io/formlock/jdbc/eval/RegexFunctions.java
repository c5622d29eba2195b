package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Functions of regular expressions, run by Java's engine in place of the database's. */
public final class RegexFunctions {

  /** Steps that matching one value may take, so that a runaway pattern ends. */
  private static final int MOST_STEPS = 5_000_000;

  /** How a database's engine differs from Java's. */
  public interface Engine {
    /** Whether the call's collation or type makes it ignore case. */
    boolean ignoresCase(Call call) throws SQLException;

    /** Translates a pattern, or refuses it. */
    Pattern compile(Call call, String written, boolean ignoreCase) throws SQLException;

    /** Refuses a text that the two engines may match differently. */
    void check(Call call, Pattern pattern, String text, boolean replacing) throws SQLException;

    /** Translates a replacement's references to groups, or gives null to refuse it. */
    @Nullable String replacement(String written);
  }

  private final Engine engine;

  public RegexFunctions(Engine engine) {
    this.engine = engine;
  }

  /** The letters in an optional argument, which must be among those allowed. */
  public static String flags(Call call, int index, String allowed) throws SQLException {
    String flags = call.count() > index ? call.word(index) : "";
    if (!flags.matches("[" + allowed + "]*")) {
      throw call.unsupported();
    }
    return flags;
  }

  /** Whether the first argument holds a match for the second. */
  public Expr matches(Call call, boolean ignoreCase) throws SQLException {
    Expr subject = call.argument(0).kind().isText() ? call.argument(0) : call.text(0);
    return Expr.strict(
        Type.BOOLEAN,
        List.of(subject, pattern(call, ignoreCase)),
        v -> {
          Matcher matcher = matcher(call, (Pattern) v[1], (String) v[0], false);
          return bounded(call, matcher::find);
        });
  }

  /** Replaces the first match, or all. */
  public Expr replace(Call call, boolean ignoreCase, boolean all) throws SQLException {
    String replacement = engine.replacement(call.word(2));
    if (replacement == null) {
      throw call.unsupported();
    }
    return Expr.strict(
        call.textType(),
        List.of(call.text(0), pattern(call, ignoreCase)),
        v -> {
          Matcher matcher = matcher(call, (Pattern) v[1], (String) v[0], true);
          TextFunctions.bounded(call, (long) ((String) v[0]).length() * (replacement.length() - 1));
          return bounded(
              call,
              () -> all ? matcher.replaceAll(replacement) : matcher.replaceFirst(replacement));
        });
  }

  /** The first match, or its first group if that is wanted and it has one; else {@code none}. */
  public Expr extract(Call call, boolean group, @Nullable String none) throws SQLException {
    if (call.count() != 2) {
      throw call.unsupported();
    }
    return Expr.strict(
        call.textType(),
        List.of(call.text(0), pattern(call, false)),
        v -> {
          Matcher matcher = matcher(call, (Pattern) v[1], (String) v[0], false);
          return (Boolean) bounded(call, matcher::find)
              ? matcher.group(group ? Math.min(1, matcher.groupCount()) : 0)
              : none;
        });
  }

  private Expr pattern(Call call, boolean ignoreCase) throws SQLException {
    SearchFunctions.exact(call, "t");
    boolean folded = ignoreCase || engine.ignoresCase(call);
    return call.text(1)
        .map(
            Type.of(TypeKind.OTHER),
            written -> {
              try {
                return engine.compile(call, (String) written, folded);
              } catch (PatternSyntaxException quotesThePattern) {
                throw call.env().failure("a regular expression is not valid", "2201B");
              }
            });
  }

  private Matcher matcher(Call call, Pattern pattern, String text, boolean replacing)
      throws SQLException {
    engine.check(call, pattern, text, replacing);
    return pattern.matcher(new Counted(text));
  }

  private static Object bounded(Call call, Supplier<Object> match) throws SQLException {
    try {
      return match.get();
    } catch (IllegalStateException | StackOverflowError runaway) {
      throw call.env().unsupported("a regular expression that backtracks this much");
    } catch (IllegalArgumentException | IndexOutOfBoundsException noSuchGroup) {
      throw call.unsupported();
    }
  }

  /** A text that stops the matcher once it has been read too often. */
  private static final class Counted implements CharSequence {
    private final String text;
    private int steps;

    Counted(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MOST_STEPS) {
        throw new IllegalStateException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
