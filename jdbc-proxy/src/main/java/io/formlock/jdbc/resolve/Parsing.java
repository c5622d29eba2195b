package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.sql.parse.Parser;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;

/** Parses a session's SQL, and makes the driver's refusal of what cannot be read. */
public final class Parsing {
  /** What to do about text that cannot be read. */
  public static final String WAY_OUT =
      "Correct or simplify it there, or move that part to a statement of its own";

  private Parsing() {}

  /** Parses text that holds one statement. */
  public static SyntaxTree parse(String sql, Session session) throws SQLException {
    try {
      return Parser.parse(sql, session.syntax());
    } catch (SQLException unreadable) {
      throw Errors.refused(Errors.problem(unreadable), WAY_OUT);
    }
  }
}
