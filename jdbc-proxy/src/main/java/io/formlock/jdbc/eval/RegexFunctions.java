package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.PG_H2;

import io.formlock.jdbc.sql.lex.Setting;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Regular expressions. H2 uses Java's own. For the others only the syntax that means the same in
 * all three engines is taken, and classes such as {@code \w} only on ASCII text.
 */
final class RegexFunctions {
  private static final String ESCAPE = "\\\\[dDsSwW.\\\\+*?()\\[\\]{}|^$@/-]";
  private static final String CLASS = "\\[\\^?(?:[^\\[\\]\\\\&]|" + ESCAPE + ")++\\]";
  private static final String REPEAT = "(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?\\})?+";
  private static final Pattern PORTABLE =
      Pattern.compile(
          "(?:(?:[^\\\\\\[\\]{}()*+?|^$]|"
              + ESCAPE
              + "|"
              + CLASS
              + "|\\))"
              + REPEAT
              + "|[|^$]|\\((?:\\?:)?+)*+");

  /** What makes the meaning of a pattern depend on the engine's idea of a letter or a digit. */
  private static final Pattern BY_CLASS = Pattern.compile("\\\\[dDsSwW]");

  /** Steps that matching one value may take, so that a runaway pattern ends. */
  private static final int MOST_STEPS = 5_000_000;

  private RegexFunctions() {}

  static void define(Functions functions) {
    functions.add(
        PG_H2, "REGEXP_LIKE", 2, 3, call -> matches(call, flags(call, 2, "ic").endsWith("i")));
    functions.add(ALL, "REGEXP_SUBSTR", 2, 2, call -> extract(call, false));
    functions.add(ALL, "REGEXP_REPLACE", 3, 4, RegexFunctions::replace);
  }

  private static String flags(Call call, int index, String allowed) throws SQLException {
    String flags = call.count() > index ? call.word(index) : "";
    if (!flags.matches("[" + allowed + "]*")) {
      throw call.unsupported();
    }
    return flags;
  }

  /** Whether the first argument holds a match for the second. */
  static Expr matches(Call call, boolean ignoreCase) throws SQLException {
    Expr subject = call.argument(0).kind().isText() ? call.argument(0) : call.text(0);
    return Expr.strict(
        Type.BOOLEAN,
        List.of(subject, pattern(call, ignoreCase)),
        v -> {
          Matcher matcher = matcher(call, (Pattern) v[1], (String) v[0]);
          return bounded(call, matcher::find);
        });
  }

  private static Expr replace(Call call) throws SQLException {
    Environment env = call.env();
    String flags = flags(call, 3, env.isPostgres() ? "gi" : "i");
    String given = call.word(2);
    // H2 takes Java's references to groups, and the others a backslash.
    if (env.isH2() ? given.contains("\\") : !given.matches("(?:[^\\\\$]|\\\\[1-9](?!\\d))*+")) {
      throw call.unsupported();
    }
    String replacement = given.replace('\\', '$');
    requireOneWayToMatch(call);
    boolean all = !env.isPostgres() || flags.contains("g");
    return Expr.strict(
        call.textType(),
        List.of(call.text(0), pattern(call, flags.contains("i"))),
        v -> {
          Matcher matcher = matcher(call, (Pattern) v[1], (String) v[0]);
          if (!env.isH2() && ((Pattern) v[1]).matcher("").find()) {
            throw call.unsupported();
          }
          TextFunctions.bounded(call, (long) ((String) v[0]).length() * (replacement.length() - 1));
          return bounded(
              call,
              () -> all ? matcher.replaceAll(replacement) : matcher.replaceFirst(replacement));
        });
  }

  /** The first match; or for PostgreSQL's {@code substring}, its first group if it has one. */
  static Expr extract(Call call, boolean group) throws SQLException {
    if (call.count() != 2) {
      throw call.unsupported();
    }
    requireOneWayToMatch(call);
    String none = call.env().syntax().has(Setting.MARIADB) ? "" : null;
    return Expr.strict(
        call.textType(),
        List.of(call.text(0), pattern(call, false)),
        v -> {
          Matcher matcher = matcher(call, (Pattern) v[1], (String) v[0]);
          return (Boolean) bounded(call, matcher::find)
              ? matcher.group(group ? Math.min(1, matcher.groupCount()) : 0)
              : none;
        });
  }

  /** PostgreSQL takes the longest match where the others take the first alternative. */
  private static void requireOneWayToMatch(Call call) throws SQLException {
    if (call.env().isPostgres() && call.word(1).matches("(?s).*([|]|\\)[*+?{]|[^\\\\]\\?.).*")) {
      throw call.unsupported();
    }
  }

  /** PostgreSQL's SIMILAR TO: a regular expression with the wildcards of LIKE. */
  static Expr similar(Call call) throws SQLException {
    if (call.count() != 2) {
      throw call.unsupported();
    }
    Expr source =
        call.text(1)
            .map(
                call.textType(),
                value -> {
                  if (((String) value).matches("(?s).*(\\\\|\\[[^\\]]*[%_.^$]).*")) {
                    throw call.unsupported();
                  }
                  return "^(?:"
                      + ((String) value)
                          .replaceAll("[.^$]", "\\\\$0")
                          .replace("%", ".*")
                          .replace("_", ".")
                      + ")$";
                });
    return matches(call.with(call.argument(0), source), false);
  }

  private static Expr pattern(Call call, boolean ignoreCase) throws SQLException {
    Environment env = call.env();
    SearchFunctions.exact(call, "t");
    Type.Rules rules = call.argument(0).type().rules();
    boolean loose =
        env.isMysql()
            ? env.collation(call.textType()).name().endsWith("_ci")
            : call.name().equals("REGEXP") && rules != null && !rules.type().isEmpty();
    int flags =
        (ignoreCase || loose ? Pattern.CASE_INSENSITIVE : 0)
            | (env.isH2() ? 0 : Pattern.UNIX_LINES);
    return call.text(1)
        .map(
            Type.of(TypeKind.OTHER),
            written -> {
              String source =
                  env.isH2()
                      ? (String) written
                      : ((String) written)
                          .replace("[[:digit:]]", "\\d")
                          .replace("[[:space:]]", "\\s");
              if (!env.isH2() && !PORTABLE.matcher(source).matches()) {
                throw env.unsupported(
                    "a regular expression with more than classes, groups, anchors and greedy repeats");
              }
              try {
                boolean unicode = !env.isH2() || call.name().startsWith("REGEXP_");
                return Pattern.compile(source, flags | (unicode ? Pattern.UNICODE_CASE : 0));
              } catch (PatternSyntaxException quotesThePattern) {
                throw env.failure("a regular expression is not valid", "2201B");
              }
            });
  }

  private static Matcher matcher(Call call, Pattern pattern, String text) throws SQLException {
    if (!call.env().isH2()) {
      String source = pattern.pattern();
      boolean folded = (pattern.flags() & Pattern.CASE_INSENSITIVE) != 0;
      boolean byClass = BY_CLASS.matcher(source).find();
      boolean byWord = source.contains("\\w") || source.contains("\\W");
      boolean doubtful =
          text.codePoints()
              .anyMatch(
                  c ->
                      c == '\n'
                          || (c > 0x7F
                              && (byWord
                                  || (byClass && !Character.isLetter(c))
                                  || (folded && "İıſK".indexOf(c) >= 0))));
      if (doubtful
          || (folded && call.env().isPostgres() && source.chars().anyMatch(c -> c > 0x7F))) {
        throw call.env()
            .unsupported("this regular expression on text with line breaks or beyond ASCII");
      }
    }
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
