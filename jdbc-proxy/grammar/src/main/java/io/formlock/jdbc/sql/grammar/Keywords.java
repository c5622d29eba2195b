package io.formlock.jdbc.sql.grammar;

import static io.formlock.jdbc.sql.lex.Vocabulary.words;

import io.formlock.jdbc.sql.lex.Syntax;
import java.util.Set;

/**
 * The words that mean something to the grammar. Any other word is a name, so these lists hold only
 * those of a database's reserved words that could be mistaken for one.
 */
final class Keywords {
  private static final Set<String> RESERVED_BY_ALL =
      words(
          """
          ALL AND AS CASE CROSS DEFAULT DISTINCT ELSE EXCEPT FALSE FETCH FOR FROM GROUP HAVING IN
          INNER INTERSECT IS JOIN LEFT LIKE LIMIT NATURAL NOT NULL ON OR ORDER RIGHT SELECT TABLE
          TRUE UNION USING WHEN WHERE WITH""");

  private static final Set<String> NILADIC_IN_ALL =
      words("CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP");

  private static final Set<String> ESCAPES_WITH_UNIT =
      words("TIMESTAMPADD TIMESTAMPDIFF GET_FORMAT");

  /** Reserved words that also name functions. */
  static final Set<String> FUNCTIONS =
      words(
          "ANY DAY DEFAULT HOUR INTERVAL LEFT MINUTE MOD MONTH RIGHT SECOND SET SOME TABLE VALUE VALUES YEAR");

  /** What may follow a whole expression. */
  static final Set<String> FOLLOWERS =
      words(
          """
          , ) ] } : AND AS ASC CROSS DESC DO ELSE END EXCEPT FETCH FOLLOWING FOR FROM FULL GROUP
          GROUPS HAVING INNER INTERSECT INTO JOIN LEFT LIMIT LOCK NATURAL NULLS OFFSET ON OR ORDER
          PLACING PRECEDING PROCEDURE QUALIFY RANGE RETURNING RIGHT ROWS SEPARATOR SET THEN UNION
          USING WHEN WHERE WINDOW WITH""");

  /** MySQL's options after SELECT, INSERT, REPLACE, UPDATE and DELETE. */
  static final Set<String> MODIFIERS =
      words(
          """
          DELAYED HIGH_PRIORITY LOW_PRIORITY QUICK SQL_BIG_RESULT SQL_BUFFER_RESULT SQL_CACHE
          SQL_CALC_FOUND_ROWS SQL_NO_CACHE SQL_SMALL_RESULT STRAIGHT_JOIN""");

  private Keywords() {}

  static boolean isReserved(String word, Syntax syntax) {
    boolean reserved = syntax.language().vocabulary().reserved().contains(word);
    return (reserved || RESERVED_BY_ALL.contains(word)) && !syntax.nonKeywords().contains(word);
  }

  /** Whether the word calls a function without parentheses. */
  static boolean isNiladic(String word, Syntax syntax) {
    boolean niladic = syntax.language().vocabulary().niladic().contains(word);
    return (niladic || NILADIC_IN_ALL.contains(word)) && !syntax.nonKeywords().contains(word);
  }

  /** Whether the function's first argument is a keyword such as DAY, and never a column. */
  static boolean takesUnit(String function, boolean escaped, Syntax syntax) {
    Set<String> functions =
        escaped ? ESCAPES_WITH_UNIT : syntax.language().vocabulary().unitFunctions();
    return function.equals("EXTRACT") || functions.contains(function);
  }
}
