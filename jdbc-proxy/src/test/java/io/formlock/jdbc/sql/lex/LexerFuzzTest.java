package io.formlock.jdbc.sql.lex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.formlock.jdbc.dialect.h2.H2Language;
import io.formlock.jdbc.dialect.mariadb.MariaDbLanguage;
import io.formlock.jdbc.dialect.mysql.MySqlLanguage;
import io.formlock.jdbc.dialect.postgres.PostgresLanguage;
import io.formlock.jdbc.sql.grammar.Grammar;
import io.formlock.jdbc.sql.grammar.UnreadableException;
import io.formlock.jdbc.sql.lex.Token.Kind;
import java.util.List;

/**
 * Replays the inputs in LexerFuzzTestInputs. To search for new ones:
 *
 * <pre>JAZZER_FUZZ=1 mvn -pl jdbc-proxy/grammar test -Dtest=LexerFuzzTest</pre>
 */
class LexerFuzzTest {
  private static final List<Syntax> SYNTAXES =
      List.of(
          Syntax.of(H2Language.INSTANCE).with(Setting.BRACKET_NAMES),
          Syntax.of(H2Language.INSTANCE),
          Syntax.of(PostgresLanguage.INSTANCE),
          Syntax.of(PostgresLanguage.INSTANCE)
              .with(Setting.NONSTANDARD_STRINGS, Setting.PLAIN_STATEMENT),
          Syntax.of(MariaDbLanguage.INSTANCE).withServerVersion(101106),
          MariaDbLanguage.withSqlMode(
              Syntax.of(MySqlLanguage.INSTANCE),
              "ANSI_QUOTES,NO_BACKSLASH_ESCAPES,PIPES_AS_CONCAT"));

  @FuzzTest(maxDuration = "2m")
  void anyTextGivesOrderedTokensAndThenATreeOrARefusal(byte[] input) {
    String sql = new String(input, UTF_8);
    for (Syntax syntax : SYNTAXES) {
      List<Token> tokens = Lexer.lex(sql, syntax);
      int end = 0;
      for (Token token : tokens) {
        assertThat(
                end <= token.start() && token.start() <= token.end() && token.end() <= sql.length())
            .isTrue();
        end = token.end();
        if (token.kind() == Kind.STRING) {
          List<Token> again = Lexer.lex(Literals.string(token.value(), syntax), syntax);
          assertThat(again.stream().map(Token::value).toList()).isEqualTo(List.of(token.value()));
        }
      }
      try {
        assertThat(Grammar.parse(tokens, syntax, false).root()).isNotNull();
      } catch (UnreadableException refusal) {
        assertThat(refusal.token()).isBetween(0, tokens.size() + 1);
      }
    }
  }
}
