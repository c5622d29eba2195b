package io.formlock.jdbc.engine;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * SQL that the database has run. SQLStates 40001 and 0A000 promise that nothing took effect, so
 * from now on they may reach the application only if the SQL did nothing but read.
 */
record ExecutedSql(Planning planning, SqlSource source) {

  /** The error to give for one that arose while its outcome was checked or read. */
  SQLException failure(SQLException error) {
    boolean refusal = Errors.isOwn(error) && "0A000".equals(error.getSQLState());
    return (refusal || Errors.isRetry(error)) && mayHaveWritten()
        ? Errors.afterWriting(error)
        : error;
  }

  private boolean mayHaveWritten() {
    try {
      for (List<Token> statement : Lexer.statements(planning.lex(source))) {
        if (!isAny(statement.get(0), "SELECT", "WITH", "VALUES", "TABLE", "(")
            || holdsWrite(statement)) {
          return true;
        }
      }
      return false;
    } catch (SQLException cannotTell) {
      return true;
    }
  }

  /** A query can write in WITH, through H2's FINAL TABLE, by INTO, or in a stored function. */
  private boolean holdsWrite(List<Token> query) throws SQLException {
    for (int i = 1; i < query.size(); i++) {
      Token token = query.get(i);
      Token before = query.get(i - 1);
      if (isAny(token, "INTO", "DELETE")
          || (token.is("UPDATE") && !isAny(before, "FOR", "KEY"))
          || (token.is("(") && before.isName() && isStoredRoutine(query, i - 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean isStoredRoutine(List<Token> query, int last) throws SQLException {
    List<Identifier> name = new ArrayList<>(List.of(Identifier.exact(query.get(last).value())));
    if (last >= 2 && query.get(last - 1).is(".")) {
      name.add(0, Identifier.exact(query.get(last - 2).value()));
    }
    return !planning.locked(() -> planning.catalog().routineBodies(name)).isEmpty();
  }

  private static boolean isAny(Token token, String... words) {
    return Stream.of(words).anyMatch(token::is);
  }
}
