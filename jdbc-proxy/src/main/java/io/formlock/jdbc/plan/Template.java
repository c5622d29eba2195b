package io.formlock.jdbc.plan;

import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A plan for every string with the same tokens, whatever its literals. It holds none of them but
 * those that the plan turns on, such as the 2 of {@code ORDER BY 2}.
 *
 * @param plan the plan, less its text
 * @param splices in the order of the text
 * @param fixed the literals that must be the same, by token
 */
record Template(Plan plan, List<Splice> splices, Map<Integer, String> fixed) {
  /** A hint, or a mark that the driver left for itself, with nothing else beside it. */
  private static final Pattern KEPT_COMMENT =
      Pattern.compile("\\s*+/\\*(?:\\+|formlock)(?:[^*/']|\\*(?!/)|/(?!\\*))*+\\*/\\s*+");

  /** The plan for a script of this shape, or null if one of its literals calls for another plan. */
  @Nullable Plan fill(LexedSql script) throws SQLException {
    if (!(plan instanceof Plan.Rewritten blank)) {
      return plan;
    }
    List<Token> tokens = script.tokens();
    for (Map.Entry<Integer, String> literal : fixed.entrySet()) {
      if (!tokens.get(literal.getKey()).text().equals(literal.getValue())) {
        return null;
      }
    }
    StringBuilder sql = new StringBuilder(script.sql().length() + 4 * splices.size());
    boolean commented = false;
    int next = 0;
    for (Splice splice : splices) {
      String text = splice.text(script);
      if (text == null) {
        return null;
      }
      commented |= copy(script, next, splice.first(), sql);
      if (splice.end() > splice.first()) {
        commented |= copyGap(script, splice.first(), sql);
      }
      append(text, script, splice.end(), sql);
      next = splice.end();
    }
    commented |= copy(script, next, tokens.size(), sql);
    commented |= copyGap(script, tokens.size(), sql);
    return new Plan.Rewritten(
        sql.toString(),
        blank.parameters(),
        blank.results(),
        blank.reads(),
        blank.writes(),
        blank.keys(),
        blank.effects(),
        blank.sqlParameters(),
        blank.cacheable() && !commented);
  }

  /** Appends a splice's text so that it cannot run into the token on either side. */
  private static void append(String text, LexedSql script, int next, StringBuilder sql) {
    if (!sql.isEmpty() && " (,=".indexOf(sql.charAt(sql.length() - 1)) < 0) {
      sql.append(' ');
    }
    sql.append(text);
    if (next < script.tokens().size()
        && " ),;".indexOf(script.sql().charAt(script.gapStart(next))) < 0) {
      sql.append(' ');
    }
  }

  private static boolean copy(LexedSql script, int first, int end, StringBuilder sql) {
    boolean commented = false;
    for (int i = first; i < end; i++) {
      commented |= copyGap(script, i, sql);
      Token token = script.tokens().get(i);
      sql.append(script.sql(), token.start(), token.end());
    }
    return commented;
  }

  /**
   * Copies what stands before a token, and tells whether it dropped a comment. Comments go because
   * they often hold a value: a filter that was commented out, or the arguments that a tracer logs.
   */
  private static boolean copyGap(LexedSql script, int index, StringBuilder sql) {
    int start = script.gapStart(index);
    int end = script.gapEnd(index);
    boolean kept =
        script.isBlankBefore(index)
            || KEPT_COMMENT.matcher(script.sql()).region(start, end).matches();
    if (kept) {
      sql.append(script.sql(), start, end);
    } else {
      sql.append(' ');
    }
    return !kept;
  }
}
