package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Vocabulary;
import java.util.Locale;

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

  /** A syntax with the settings in a value of {@code @@sql_mode} turned on. */
  public static Syntax withSqlMode(Syntax base, String sqlMode) {
    Syntax syntax = base;
    for (String mode : sqlMode.toUpperCase(Locale.ROOT).split(",", -1)) {
      syntax =
          switch (mode) {
            case "ANSI_QUOTES",
                "NO_BACKSLASH_ESCAPES",
                "PIPES_AS_CONCAT",
                "HIGH_NOT_PRECEDENCE",
                "ONLY_FULL_GROUP_BY",
                "TIME_TRUNCATE_FRACTIONAL",
                "TIME_ROUND_FRACTIONAL" ->
                syntax.with(Setting.valueOf(mode));
            case "MSSQL" -> syntax.with(Setting.BRACKET_NAMES);
            default -> syntax;
          };
    }
    return syntax;
  }
}
