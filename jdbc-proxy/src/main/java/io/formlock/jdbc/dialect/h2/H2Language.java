package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Vocabulary;
import java.util.Locale;

/** How H2 spells SQL. */
public enum H2Language implements Language {
  INSTANCE;

  private static final Vocabulary VOCABULARY =
      Vocabulary.of(
          """
          ANY ARRAY ASYMMETRIC BETWEEN CAST DAY END EXISTS FULL HOUR INTERVAL KEY MINUS MINUTE MONTH
          OFFSET QUALIFY ROW SECOND SET SOME SYMMETRIC TO UNKNOWN VALUE VALUES WINDOW YEAR""",
          "CURRENT_CATALOG CURRENT_PATH CURRENT_ROLE CURRENT_SCHEMA ROWNUM SESSION_USER SYSTEM_USER USER",
          "DATEADD DATEDIFF DATE_TRUNC TIMESTAMPADD TIMESTAMPDIFF",
          """
          'NOT
          = <> != < <= > >= && IS IN BETWEEN LIKE ILIKE REGEXP
          || ~ !~
          + -
          * / %
          '+ '-
          :: [ . AT""");

  @Override
  public Scanner scanner(String sql, Syntax syntax) {
    return new H2Scanner(sql, syntax);
  }

  @Override
  public String fold(String word, Syntax syntax) {
    if (syntax.has(Setting.LOWER_CASE_NAMES)) {
      return word.toLowerCase(Locale.ROOT);
    }
    return syntax.has(Setting.KEEP_CASE_NAMES) ? word : word.toUpperCase(Locale.ROOT);
  }

  @Override
  public boolean escapesWithBackslash(Syntax syntax) {
    return false;
  }

  @Override
  public String nameQuote() {
    return "\"";
  }

  @Override
  public Vocabulary vocabulary() {
    return VOCABULARY;
  }

  @Override
  public boolean has(Construct construct) {
    return switch (construct) {
      case STAR_EXCEPT, SELECT_TOP, CONVERT_AS_CAST -> true;
      case STRING_AS_ALIAS,
          KEYWORD_AS_ALIAS,
          NULL_SAFE_EQUALS,
          SYMBOLS_FOR_AND_OR,
          STATEMENT_MODIFIERS,
          UNRESERVED_LATERAL,
          UNRESERVED_MINUS,
          INTERVAL_OF_EXPRESSION,
          RIGHT_NESTED_PREDICATES,
          ORDER_BY_USING,
          CROSS_JOIN_CONDITION,
          DELETE_USING_TARGETS ->
          false;
    };
  }

  @Override
  public int newestKnownVersion() {
    return 2;
  }
}
