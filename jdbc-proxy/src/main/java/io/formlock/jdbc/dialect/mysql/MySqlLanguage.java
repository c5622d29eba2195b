package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.dialect.mariadb.MariaDbLanguage;
import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Vocabulary;

/** How MySQL spells SQL: as MariaDB does, but for RETURNING and executable comments. */
public enum MySqlLanguage implements Language {
  INSTANCE;

  private static final Vocabulary VOCABULARY =
      MariaDbLanguage.INSTANCE.vocabulary().without("RETURNING");

  @Override
  public Scanner scanner(String sql, Syntax syntax) {
    return new MySqlScanner(sql, syntax);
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
    return MariaDbLanguage.INSTANCE.has(construct);
  }

  @Override
  public int newestKnownVersion() {
    return 9;
  }
}
