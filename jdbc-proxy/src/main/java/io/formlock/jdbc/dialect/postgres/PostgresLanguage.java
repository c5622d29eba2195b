package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Vocabulary;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** How PostgreSQL spells SQL. */
public enum PostgresLanguage implements Language {
  INSTANCE;

  private static final int NAME_BYTES = 63;

  private static final Vocabulary VOCABULARY =
      Vocabulary.of(
          """
          ANY ARRAY ASC ASYMMETRIC CAST COLLATE DESC DO END FULL ILIKE INTO ISNULL LATERAL NOTNULL
          OFFSET ONLY OUTER OVERLAPS PLACING RETURNING SIMILAR SOME SYMMETRIC TABLESAMPLE THEN TO
          VARIADIC WINDOW""",
          "CURRENT_CATALOG CURRENT_ROLE CURRENT_SCHEMA SESSION_USER USER",
          "",
          """
          'NOT
          IS ISNULL NOTNULL
          = <> != < <= > >=
          IN BETWEEN LIKE ILIKE SIMILAR
          other 'other
          + -
          * / %
          ^
          AT
          COLLATE
          '+ '-
          :: [ .""");

  @Override
  public Scanner scanner(String sql, Syntax syntax) {
    return new PostgresScanner(sql, syntax);
  }

  @Override
  public String fold(String word, Syntax syntax) {
    return truncate(lowerAscii(word));
  }

  @Override
  public boolean escapesWithBackslash(Syntax syntax) {
    return syntax.has(Setting.NONSTANDARD_STRINGS);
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
      case KEYWORD_AS_ALIAS, ORDER_BY_USING -> true;
      case STRING_AS_ALIAS,
          NULL_SAFE_EQUALS,
          SYMBOLS_FOR_AND_OR,
          STATEMENT_MODIFIERS,
          STAR_EXCEPT,
          UNRESERVED_LATERAL,
          UNRESERVED_MINUS,
          SELECT_TOP,
          CONVERT_AS_CAST,
          INTERVAL_OF_EXPRESSION,
          RIGHT_NESTED_PREDICATES,
          CROSS_JOIN_CONDITION,
          DELETE_USING_TARGETS ->
          false;
    };
  }

  @Override
  public int newestKnownVersion() {
    return 18;
  }

  /** PostgreSQL cuts a long name short, so two spellings can name one column. */
  static String truncate(String name) {
    if (name.length() <= NAME_BYTES / 3) {
      return name;
    }
    CharBuffer characters = CharBuffer.wrap(name);
    StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(NAME_BYTES), true);
    return name.substring(0, characters.position());
  }

  private static String lowerAscii(String word) {
    char[] characters = word.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] >= 'A' && characters[i] <= 'Z') {
        characters[i] = Character.toLowerCase(characters[i]);
      }
    }
    return new String(characters);
  }
}
