package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Vocabulary;

/** How MariaDB spells SQL. */
public enum MariaDbLanguage implements Language {
  INSTANCE;

  private static final Vocabulary VOCABULARY =
      Vocabulary.of(
          """
          ASC BETWEEN BINARY COLLATE DESC DISTINCTROW DIV EXISTS FORCE IGNORE INTERVAL INTO KEY LOCK
          MOD OUTER PARTITION PROCEDURE REGEXP RLIKE SEPARATOR SET STRAIGHT_JOIN THEN TO USE VALUES
          RETURNING XOR""",
          "UTC_DATE UTC_TIME UTC_TIMESTAMP",
          "TIMESTAMPADD TIMESTAMPDIFF GET_FORMAT",
          """
          'NOT
          = <=> <> != < <= > >= IS
          IN BETWEEN LIKE REGEXP RLIKE
          |
          &
          << >>
          + -
          * / % DIV MOD
          ^
          ||
          '+ '- '~
          '! 'BINARY
          COLLATE -> ->>""");

  @Override
  public Scanner scanner(String sql, Syntax syntax) {
    return new MariaDbScanner(sql, syntax);
  }

  @Override
  public String fold(String word, Syntax syntax) {
    return word;
  }

  @Override
  public boolean escapesWithBackslash(Syntax syntax) {
    return !syntax.has(Setting.NO_BACKSLASH_ESCAPES);
  }

  @Override
  public String nameQuote() {
    return "`";
  }

  @Override
  public Vocabulary vocabulary() {
    return VOCABULARY;
  }

  @Override
  public boolean has(Construct construct) {
    return switch (construct) {
      case STRING_AS_ALIAS,
          NULL_SAFE_EQUALS,
          SYMBOLS_FOR_AND_OR,
          STATEMENT_MODIFIERS,
          UNRESERVED_LATERAL,
          UNRESERVED_MINUS,
          CONVERT_AS_CAST,
          INTERVAL_OF_EXPRESSION,
          RIGHT_NESTED_PREDICATES,
          CROSS_JOIN_CONDITION,
          DELETE_USING_TARGETS ->
          true;
      case KEYWORD_AS_ALIAS, STAR_EXCEPT, SELECT_TOP, ORDER_BY_USING -> false;
    };
  }

  @Override
  public int newestKnownVersion() {
    return 11;
  }

  @Override
  public Product product() {
    return Product.MYSQL;
  }
}
