package io.formlock.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.conformance.Action;
import io.formlock.conformance.Script;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** A plain and a protected database with the same people. Whatever is done is rolled back. */
final class Pair implements AutoCloseable {
  static final TestPolicy POLICY = TestPolicy.of(resource("policy.yaml"));

  /** Protected values, or telling parts of them, that no unprotected column has. */
  private static final List<String> SECRETS =
      List.of(
          "ada quill",
          "ada.quill",
          "o'dell",
          "marigold",
          "lavender",
          "1984-02-29",
          "ab1000001",
          "100200300400",
          "4111111111111111",
          "219-44-1001",
          "new.address",
          "quill%");

  enum Outcome {
    SAME,
    REFUSED,
    /** Neither takes the statement. */
    INVALID,
    WRONG
  }

  record Verdict(Outcome outcome, String detail) {}

  private final TestDatabase plainDatabase;
  private final TestDatabase storedDatabase;
  private final Connection plain;
  private final Connection through;

  /** Takes options for CREATE DATABASE, or settings for H2's URL. */
  Pair(Engine engine, String options) throws Exception {
    this(engine.server(), options);
  }

  Pair(Server server, String options) throws Exception {
    this(server, options, POLICY, data(server.engine()));
  }

  Pair(Engine engine, String options, TestPolicy policy, String script) throws Exception {
    this(engine.server(), options, policy, script);
  }

  Pair(Server server, String options, TestPolicy policy, String script) throws Exception {
    plainDatabase = server.create(options);
    storedDatabase = server.create(options);
    plain = plainDatabase.connect();
    through = storedDatabase.connect(policy);
    for (Connection connection : List.of(plain, through)) {
      new Script(script).on(connection);
      connection.setAutoCommit(false);
    }
  }

  static String data(Engine engine) {
    String data = resource("data.sql");
    return name(engine).equals("maria") ? data.replace("TIMESTAMP(3)", "DATETIME(3)") : data;
  }

  /** What the lists call an engine. */
  static String name(Engine engine) {
    return engine == Engine.H2 ? "h2" : engine == Engine.POSTGRESQL ? "pg" : "maria";
  }

  static String resource(String name) {
    try (InputStream in = Pair.class.getResourceAsStream("/compute/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where the plain database fails, Formlock must too; on overflow, with the same state. */
  Verdict judge(Action action) throws Exception {
    Object expected = run(action, plain);
    boolean fails = expected instanceof SQLException;
    storedDatabase.traffic();
    Object actual = run(action, through);
    if (fails && !String.valueOf(((SQLException) expected).getSQLState()).matches("22003|22012")) {
      // The driver reads some dates and intervals in more spellings than the database does.
      return actual instanceof SQLException
              || "22007".equals(((SQLException) expected).getSQLState())
          ? new Verdict(Outcome.INVALID, expected.toString())
          : new Verdict(Outcome.WRONG, "answers what fails with " + expected);
    }
    String exposed = storedDatabase.traffic() + (actual instanceof Exception ? actual : "");
    for (String secret : SECRETS) {
      if (exposed.toLowerCase(Locale.ROOT).contains(secret)) {
        return new Verdict(Outcome.WRONG, "leaks " + secret);
      }
    }
    if (actual instanceof SQLException error
        && "0A000".equals(error.getSQLState())
        && error.getMessage().startsWith("Formlock")) {
      return new Verdict(Outcome.REFUSED, error.getMessage());
    }
    boolean same =
        fails
            ? actual instanceof SQLException error
                && error.getSQLState().equals(((SQLException) expected).getSQLState())
            : expected.equals(actual);
    return new Verdict(
        same ? Outcome.SAME : Outcome.WRONG, difference(expected.toString(), actual.toString()));
  }

  private static String difference(String expected, String actual) {
    int same = 0;
    while (same < Math.min(expected.length(), actual.length())
        && expected.charAt(same) == actual.charAt(same)) {
      same++;
    }
    int from = Math.max(0, same - 40);
    return "expected …%.150s but saw …%.250s"
        .formatted(expected.substring(from), actual.substring(from));
  }

  private static Object run(Action action, Connection connection) throws Exception {
    try {
      return action.on(connection);
    } catch (SQLException e) {
      return e;
    } catch (RuntimeException e) {
      return e + " at " + List.of(e.getStackTrace());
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
