package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Setting;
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
  private static final Set<String> RESERVED_BY_H2 =
      words(
          """
          ANY ARRAY ASYMMETRIC BETWEEN CAST DAY END EXISTS FULL HOUR INTERVAL KEY MINUS MINUTE MONTH
          OFFSET QUALIFY ROW SECOND SET SOME SYMMETRIC TO UNKNOWN VALUE VALUES WINDOW YEAR""");
  private static final Set<String> RESERVED_BY_POSTGRESQL =
      words(
          """
          ANY ARRAY ASC ASYMMETRIC CAST COLLATE DESC DO END FULL ILIKE INTO ISNULL LATERAL NOTNULL
          OFFSET ONLY OUTER OVERLAPS PLACING RETURNING SIMILAR SOME SYMMETRIC TABLESAMPLE THEN TO
          VARIADIC WINDOW""");
  private static final Set<String> RESERVED_BY_MYSQL =
      words(
          """
          ASC BETWEEN BINARY COLLATE DESC DISTINCTROW DIV EXISTS FORCE IGNORE INTERVAL INTO KEY LOCK
          MOD OUTER PARTITION PROCEDURE REGEXP RLIKE SEPARATOR SET STRAIGHT_JOIN THEN TO USE VALUES
          XOR""");

  private static final Set<String> NILADIC_IN_ALL =
      words("CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP");
  private static final Set<String> NILADIC_IN_H2 =
      words(
          "CURRENT_CATALOG CURRENT_PATH CURRENT_ROLE CURRENT_SCHEMA ROWNUM SESSION_USER SYSTEM_USER USER");
  private static final Set<String> NILADIC_IN_POSTGRESQL =
      words("CURRENT_CATALOG CURRENT_ROLE CURRENT_SCHEMA SESSION_USER USER");
  private static final Set<String> NILADIC_IN_MYSQL = words("UTC_DATE UTC_TIME UTC_TIMESTAMP");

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
    boolean reserved =
        switch (syntax.product()) {
          case H2 -> RESERVED_BY_H2.contains(word);
          case POSTGRESQL -> RESERVED_BY_POSTGRESQL.contains(word);
          case MYSQL ->
              RESERVED_BY_MYSQL.contains(word)
                  || (word.equals("RETURNING")
                      && (syntax.has(Setting.MARIADB) || syntax.serverVersion() == 0));
        };
    return (reserved || RESERVED_BY_ALL.contains(word)) && !syntax.nonKeywords().contains(word);
  }

  /** Whether the word calls a function without parentheses. */
  static boolean isNiladic(String word, Syntax syntax) {
    boolean niladic =
        switch (syntax.product()) {
          case H2 -> NILADIC_IN_H2.contains(word);
          case POSTGRESQL -> NILADIC_IN_POSTGRESQL.contains(word);
          case MYSQL -> NILADIC_IN_MYSQL.contains(word);
        };
    return (niladic || NILADIC_IN_ALL.contains(word)) && !syntax.nonKeywords().contains(word);
  }

  /** Whether the function's first argument is a keyword such as DAY, and never a column. */
  static boolean takesUnit(String function, Product dialect) {
    return switch (function) {
      case "EXTRACT" -> true;
      case "DATEADD", "DATEDIFF", "DATE_TRUNC" -> dialect == Product.H2;
      case "TIMESTAMPADD", "TIMESTAMPDIFF" -> dialect != Product.POSTGRESQL;
      case "GET_FORMAT" -> dialect == Product.MYSQL;
      default -> false;
    };
  }

  static Set<String> words(String text) {
    return Set.of(text.replace('\n', ' ').split(" "));
  }
}
