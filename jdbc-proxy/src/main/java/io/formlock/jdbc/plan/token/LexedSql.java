package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.policy.ColumnName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One string of SQL, lexed, and the connection that it is meant for. */
public record LexedSql(String sql, List<Token> tokens, Session session, Catalog catalog) {
  private static final Set<String> BEFORE_HARMLESS_LITERAL =
      Set.of("ESCAPE", "LIMIT", "OFFSET", "FIRST", "NEXT", "BY");

  public LexedSql(String sql, Session session, Catalog catalog) {
    this(sql, Lexer.lex(sql, session.syntax()), session, catalog);
  }

  public Semantics semantics() {
    return session.dialect().semantics();
  }

  public boolean has(Behavior behavior) {
    return semantics().has(behavior);
  }

  /** The policy's entries for tables of a name, in any schema. */
  public List<ColumnName> listings(String table) {
    return catalog.policy().fields().stream()
        .flatMap(field -> field.columns().stream())
        .filter(column -> column.table().equalsIgnoreCase(table))
        .toList();
  }

  public static boolean isLiteral(Token token) {
    Token.Kind kind = token.kind();
    return kind == Token.Kind.STRING || kind == Token.Kind.NUMBER || kind == Token.Kind.BYTES;
  }

  /** The tokens with each literal blanked; null if that is too long, or a token is in doubt. */
  public @Nullable String shape(int limit) {
    StringBuilder shape = new StringBuilder(Math.min(sql.length() + tokens.size(), limit));
    for (Token token : tokens) {
      if (token.kind() == Token.Kind.UNCLEAR || shape.length() > limit) {
        return null;
      }
      shape.append((char) token.kind().ordinal());
      if (!isLiteral(token)) {
        // The length keeps a quoted name from passing for several tokens.
        shape.append((char) (token.end() - token.start())).append(sql, token.start(), token.end());
      } else if (token.kind() == Token.Kind.STRING) {
        shape.append(token.value().isEmpty() ? '0' : '1');
      }
    }
    return shape.length() > limit ? null : shape.toString();
  }

  /** The index of the first token that starts at an offset or after it. */
  public int indexAt(int offset) {
    int low = 0;
    int high = tokens.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (tokens.get(middle).start() < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Whether white space is all that stands before a token, or after the last one. */
  public boolean isBlankBefore(int index) {
    for (int i = gapStart(index); i < gapEnd(index); i++) {
      if (sql.charAt(i) > ' ') {
        return false;
      }
    }
    return true;
  }

  public int gapStart(int index) {
    return index == 0 ? 0 : tokens.get(index - 1).end();
  }

  public int gapEnd(int index) {
    return index == tokens.size() ? sql.length() : tokens.get(index).start();
  }

  /** Whether the text has no comment, and no literal but such as counts and escape characters. */
  public boolean holdsNoValue() {
    Tokens words = new Tokens(tokens);
    for (int i = 0; i <= tokens.size(); i++) {
      if (!isBlankBefore(i)
          || (i < tokens.size()
              && isLiteral(tokens.get(i))
              && !words.isAny(i - 1, BEFORE_HARMLESS_LITERAL))) {
        return false;
      }
    }
    return true;
  }

  public int parameterCount() {
    return tokens.stream().mapToInt(Token::parameter).max().orElse(0);
  }
}
