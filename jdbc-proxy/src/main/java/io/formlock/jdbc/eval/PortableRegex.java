package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An engine other than Java's. Only the syntax that means the same in all is taken, and classes
 * such as {@code \w} only on ASCII text.
 */
public abstract class PortableRegex implements RegexFunctions.Engine {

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

  @Override
  public Pattern compile(Call call, String written, boolean ignoreCase) throws SQLException {
    String source = written.replace("[[:digit:]]", "\\d").replace("[[:space:]]", "\\s");
    if (!PORTABLE.matcher(source).matches()) {
      throw tooRich(call);
    }
    return Pattern.compile(
        source,
        Pattern.UNIX_LINES | Pattern.UNICODE_CASE | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
  }

  @Override
  public void check(Call call, Pattern pattern, String text, boolean replacing)
      throws SQLException {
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
                                || (folded && "İıſ\u212A".indexOf(c) >= 0))));
    if (doubtful || differs(source, text, folded)) {
      throw call.env()
          .unsupported("this regular expression on text with line breaks or beyond ASCII");
    } else if (replacing && pattern.matcher("").find()) {
      throw call.unsupported();
    }
  }

  /** Whether this engine has a reason of its own to match otherwise than Java's. */
  protected abstract boolean differs(String pattern, String text, boolean ignoreCase);

  protected static SQLException tooRich(Call call) {
    return call.env()
        .unsupported(
            "a regular expression with more than classes, groups, anchors and greedy repeats");
  }

  /** Translates a replacement in which {@code \1} is the first group. */
  protected static @Nullable String withBackslashes(String written) {
    return written.matches("(?:[^\\\\$]|\\\\[1-9](?!\\d))*+") ? written.replace('\\', '$') : null;
  }
}
