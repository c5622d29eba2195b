package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.dialect.mariadb.eval.MariaDbRegex;
import io.formlock.jdbc.eval.Call;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL's regular expressions, which are ICU's. */
final class MySqlRegex extends MariaDbRegex {

  /** What ICU takes for the end of a line, beside the line feed. */
  private static final Pattern LINE_END = Pattern.compile("\\v");

  /**
   * ICU has no empty pattern, and reads {@code [:a:]} and {@code --} in a class as its own syntax.
   */
  @Override
  public Pattern compile(Call call, String written, boolean ignoreCase) throws SQLException {
    Pattern pattern = super.compile(call, written, ignoreCase);
    if (written.isEmpty() || pattern.pattern().matches("(?s).*\\[(:|[^\\]]*--).*")) {
      throw tooRich(call);
    }
    return pattern;
  }

  /** A group is {@code $1}, as in Java. */
  @Override
  public @Nullable String replacement(String written) {
    return written.matches("(?:[^\\\\$]|\\$\\d(?!\\d))*+") ? written : null;
  }

  /** Where case is ignored, ICU lets a letter such as ß match the two that are its capital. */
  @Override
  protected boolean differs(String pattern, String text, boolean ignoreCase) {
    String both = pattern + text;
    return LINE_END.matcher(text).find()
        || (ignoreCase
            && both.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).length() != both.length());
  }
}
