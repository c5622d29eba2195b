package io.formlock.jdbc.sql.lex;

import static io.formlock.jdbc.sql.lex.Setting.ANSI_QUOTES;
import static io.formlock.jdbc.sql.lex.Setting.LOWER_CASE_NAMES;
import static io.formlock.jdbc.sql.lex.Setting.NONSTANDARD_STRINGS;
import static io.formlock.jdbc.sql.lex.Setting.PLAIN_STATEMENT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.of;

import io.formlock.jdbc.dialect.h2.H2Language;
import io.formlock.jdbc.dialect.mariadb.MariaDbLanguage;
import io.formlock.jdbc.dialect.mysql.MySqlLanguage;
import io.formlock.jdbc.dialect.postgres.PostgresLanguage;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LexerTest {
  private static final Syntax H2 = Syntax.of(H2Language.INSTANCE);
  private static final Syntax PG = Syntax.of(PostgresLanguage.INSTANCE);
  private static final Syntax MYSQL = Syntax.of(MySqlLanguage.INSTANCE).withServerVersion(80400);
  private static final Syntax MARIA = Syntax.of(MariaDbLanguage.INSTANCE).withServerVersion(101106);

  static Stream<Arguments> texts() {
    return Stream.of(
        of(PG, "Ab\"C\"\"d\" É a$1", "ab \"C\"d\" É a$1"),
        of(PG, "x".repeat(62) + "éz", "x".repeat(62)),
        of(PG, "'a'\n -- c\n'b' 'c' '\\'", "'ab' 'c' '\\'"),
        of(PG, "e'\\'\\101\\x42\\u0043\\q' E'\\303\\251'", "''ABCq' BYTES"),
        of(PG, "U&'!0041!+01F600!!' UESCAPE '!' u&\"\\0061\"", "'A😀!' \"a\""),
        of(PG, "$a$ $$ ? $a$ $$;$$", "' $$ ? ' ';'"),
        of(PG, "a /* /* ? */ ' */ -- ?\r?", "a ?1"),
        of(PG, "a=-1 b@-1 c=?+? d??|e", "a = - 1 b @- 1 c = ?1 + ?2 d ?| e"),
        of(PG, "?;$1 ?", "?1 ; ?2 ?2"),
        of(PG, "1.e2 .5 1..2 0b11 x'f'", "1.e2 .5 1 . .2 3 BYTES"),
        of(PG, "?1", "?1 UNCLEAR 1"),
        of(PG, "E'''\\''", "'''' UNCLEAR"),
        of(PG, "{fn right(?, 1)}, ?", "{ fn right ( ?1 UNCLEAR , 1 ) } , ?2"),
        of(PG, "a /* open", "a UNCLEAR"),
        of(PG.with(NONSTANDARD_STRINGS), "'\\'?'", "''?'"),
        of(PG.with(PLAIN_STATEMENT), "j ? 'k' ?& l", "j ? 'k' ?& l"),
        of(H2, "ab `cd` \"ef\" // ?\n?2 $$'$$", "AB \"CD\" \"ef\" ?2 '''"),
        of(H2, "N'a' /* c */ 'b'\u00a0x'00' 1_0L", "'ab' BYTES 10"),
        of(H2.with(LOWER_CASE_NAMES), "AB \"CD\"", "ab \"CD\""),
        of(MYSQL, "1--1 -- ?\n? # ?", "1 - - 1 ?1"),
        of(MYSQL, "'\\'\\_\\Z' \"\"\"\", _utf8 'a', _other 'b'", "''\\_\032\"' , 'a' , _other 'b'"),
        of(MYSQL, "1a 1e1 1e t.5e1 .5 0x1g 0x1f", "1a 1e1 1e t . 5e1 .5 0x1g BYTES"),
        of(MYSQL, "@a.b @'c d' @@e /* /* */ f", "@a.b @'c d' @@e f"),
        of(MYSQL, "/*!a*/ /*!80000 b*/ /*!90000 c*/ /*M! d*/", "a b"),
        of(MARIA, "/*!50000 a*/ /*!80000 b*/ /*M!100100 c*/ /*M!110000 d*/", "a c"),
        of(MARIA, "/*! ? */", "UNCLEAR ?1"),
        of(MARIA, "-- a\rb\n?", "?1 UNCLEAR"),
        of(MYSQL.with(ANSI_QUOTES), "\"a\" 'b'", "\"a\" 'b'"),
        of(
            MariaDbLanguage.withSqlMode(MYSQL, "STRICT_ALL_TABLES,NO_BACKSLASH_ESCAPES"),
            "'\\' ?",
            "'\\' ?1"));
  }

  @ParameterizedTest
  @MethodSource("texts")
  void readsByTheDialectsRules(Syntax syntax, String sql, String expected) {
    assertThat(Lexer.lex(sql, syntax).stream().map(LexerTest::show).collect(joining(" ")))
        .isEqualTo(expected);
  }

  private static String show(Token token) {
    return switch (token.kind()) {
      case STRING -> "'" + token.value() + "'";
      case QUOTED_NAME -> '"' + token.value() + '"';
      case PARAMETER -> "?" + token.parameter();
      case BYTES, UNCLEAR -> token.kind().name();
      default -> token.value();
    };
  }

  @Test
  void splitsStatementsOnlyAtRealSemicolons() {
    List<List<Token>> statements = Lexer.statements(Lexer.lex("a ';' ;; b /* ; */ c;", PG));
    assertThat(statements).extracting(List::size).containsExactly(2, 2);
  }

  @Test
  void aLookalikeLetterMakesNoKeyword() {
    assertThat(Lexer.lex("ın In", MYSQL))
        .extracting(token -> token.is("IN"))
        .containsExactly(false, true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "o'neil", "a\\", "\\'", "`\"", "?\n--"})
  void printedStringsAndNamesReadBack(String value) {
    for (Syntax syntax :
        List.of(
            H2,
            PG,
            PG.with(NONSTANDARD_STRINGS),
            MYSQL,
            MariaDbLanguage.withSqlMode(MYSQL, "NO_BACKSLASH_ESCAPES"))) {
      String sql = Literals.string(value, syntax) + " " + Literals.name(value, syntax);
      assertThat(Lexer.lex(sql, syntax)).extracting(Token::value).containsExactly(value, value);
    }
  }
}
