package io.formlock.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.conformance.Script;
import io.formlock.conformance.Seen;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Runs statements on a plain database and on its protected twin. Unlike the conformance cases, they
 * share two connections and are rolled back, so that a hundred thousand take minutes.
 */
final class Comparison implements AutoCloseable {
  /** How a statement fared. */
  enum Outcome {
    SAME,
    REFUSED,
    /** The plain database rejects it, other than for a constraint. */
    INVALID,
    /** It failed through Formlock only, and not with a refusal. */
    ERROR,
    WRONG,
    LEAK
  }

  record Verdict(Outcome outcome, String detail) {}

  /** What the application saw, or the error that it got instead. */
  private record Sight(List<Object> seen, SQLException error) {}

  /** A shorter value can turn up in other traffic by chance. */
  private static final int TELLING_LENGTH = 8;

  private static final List<String> SECRETS =
      Stream.of(Kind.values())
          .filter(kind -> kind.isProtected)
          .flatMap(kind -> Stream.concat(kind.values.stream(), kind.probes.stream()))
          .map(value -> value.toString().strip().toLowerCase(Locale.ROOT))
          .map(value -> value.substring(value.indexOf('\'') + 1))
          .filter(value -> value.length() >= TELLING_LENGTH)
          .toList();

  private final TestDatabase plainDatabase;
  private final TestDatabase storedDatabase;
  private final Connection plain;
  private final Connection through;

  Comparison(Server server, TestPolicy policy, boolean computed, Collated collated)
      throws Exception {
    plainDatabase = server.create(collated.options());
    storedDatabase = server.create(collated.options());
    Properties settings = new Properties();
    if (!computed) {
      settings.setProperty("formlock.computed", "refuse");
    }
    plain = plainDatabase.connect();
    through = DriverManager.getConnection(storedDatabase.protectedUrl(policy), settings);
    for (Connection connection : List.of(plain, through)) {
      new Script(
              collated.schema(resource("schema.sql"))
                  + String.join(";\n", Relation.CREATE_VIEWS)
                  + ";\n"
                  + collated.rows(resource("rows.sql")))
          .on(connection);
      connection.setAutoCommit(false);
    }
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Comparison.class.getResourceAsStream("/conformance/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  Verdict judge(Generated statement) throws Exception {
    Sight expected = run(plain, statement);
    // MariaDB gives an ambiguous name the state of a constraint.
    boolean constraint =
        hasState(expected.error(), "23...") && !expected.error().getMessage().contains("ambiguous");
    if (expected.error() != null && !constraint) {
      // Other errors depend on the rows that happen to be evaluated.
      boolean answered =
          hasState(expected.error(), "42...|90016|90068")
              && run(through, statement).error() == null;
      return new Verdict(answered ? Outcome.WRONG : Outcome.INVALID, expected.error().getMessage());
    }
    storedDatabase.traffic();
    Sight actual = run(through, statement);
    Optional<String> leaked = secretIn(storedDatabase.traffic() + trace(actual.error()));
    if (leaked.isPresent()) {
      return new Verdict(Outcome.LEAK, leaked.get());
    } else if (hasState(actual.error(), "0A000|22...")
        && actual.error().getMessage().startsWith("Formlock")) {
      return new Verdict(Outcome.REFUSED, actual.error().getMessage());
    } else if (actual.error() != null) {
      boolean same = constraint && hasState(actual.error(), "23...");
      return new Verdict(same ? Outcome.SAME : Outcome.ERROR, actual.error().getMessage());
    }
    return asStrings(actual).equals(asStrings(expected))
        ? new Verdict(Outcome.SAME, "")
        : new Verdict(Outcome.WRONG, "expected " + expected + "\nbut saw  " + actual);
  }

  /** A protected citext is read as a String, where PostgreSQL's driver gives a PGobject. */
  private static String asStrings(Sight sight) {
    return sight.seen().toString().replace("PGobject '", "String '");
  }

  private static boolean hasState(SQLException error, String pattern) {
    return error != null && String.valueOf(error.getSQLState()).matches(pattern);
  }

  private static String trace(SQLException error) {
    StringWriter trace = new StringWriter();
    if (error != null) {
      error.printStackTrace(new PrintWriter(trace));
    }
    return trace.toString();
  }

  private static Optional<String> secretIn(String exposed) {
    String haystack = exposed.toLowerCase(Locale.ROOT);
    return SECRETS.stream().filter(haystack::contains).findFirst();
  }

  private static Sight run(Connection connection, Generated generated) throws Exception {
    boolean prepared = !generated.parameters().isEmpty();
    List<Object> seen = new ArrayList<>();
    try (Statement statement =
        prepared ? connection.prepareStatement(generated.sql()) : connection.createStatement()) {
      for (int i = 0; i < generated.parameters().size(); i++) {
        ((PreparedStatement) statement).setObject(i + 1, generated.parameters().get(i));
      }
      boolean rows =
          prepared ? ((PreparedStatement) statement).execute() : statement.execute(generated.sql());
      seen.add(
          rows
              ? Seen.rows(statement.getResultSet(), generated.ordered())
              : statement.getUpdateCount());
      if (generated.written() != null) {
        seen.add(Seen.query(connection, "SELECT * FROM " + generated.written() + " ORDER BY id"));
      }
      return new Sight(seen, null);
    } catch (SQLException e) {
      return new Sight(List.of(), e);
    } catch (RuntimeException | AssertionError e) {
      return new Sight(List.of(), new SQLException(e + " at " + e.getStackTrace()[0], e));
    } finally {
      connection.rollback();
    }
  }

  @Override
  public void close() throws SQLException {
    try (plainDatabase;
        storedDatabase;
        plain) {
      through.close();
    }
  }
}
