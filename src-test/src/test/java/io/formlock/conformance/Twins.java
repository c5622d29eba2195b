package io.formlock.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.formlock.policy.ColumnName;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Two databases with the same rows, one plain and one protected. {@link #check} does the same to
 * both, fails on any difference or leak, and puts the rows back.
 */
public final class Twins implements AutoCloseable {
  static final Path FOLDER =
      Path.of(System.getProperty("formlock.root"), "src-test/src/test/resources/conformance");

  private static final Pattern TABLE = Pattern.compile("(?m)^CREATE TABLE (\\w+)");

  private static final Pattern DENIED = Pattern.compile("denied|must be (owner|superuser)");

  /** A shorter value can equal its ciphertext, or turn up in other traffic, by chance. */
  private static final int TELLING_LENGTH = 8;

  private final Server server;
  private final TestPolicy policy;
  private final String schema;
  private final String rows;
  private Side plain;
  private Side stored;

  /** Who runs the actions on each side; none for the administrator. */
  private final Map<Side, TestUser> users = new HashMap<>();

  /** The standard schema, rows and policy. */
  public Twins(Engine engine) throws Exception {
    this(engine.server());
  }

  public Twins(Server server) throws Exception {
    this(server, Standard.POLICY, resource("schema.sql"), resource("rows.sql"));
  }

  /** Takes scripts. Each table needs a column {@code id} that orders its rows. */
  public Twins(Engine engine, TestPolicy policy, String schema, String rows) throws Exception {
    this(engine.server(), policy, schema, rows);
  }

  public Twins(Server server, TestPolicy policy, String schema, String rows) throws Exception {
    this.server = server;
    this.policy = policy;
    this.schema = schema;
    this.rows = rows;
    create();
  }

  private static final class Standard {
    static final TestPolicy POLICY = TestPolicy.of(resource("policy.yaml"));
  }

  private static String resource(String name) {
    try {
      return Files.readString(FOLDER.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void create() throws Exception {
    List<String> tables = TABLE.matcher(schema).results().map(table -> table.group(1)).toList();
    plain = new Side(server.create(), schema, tables);
    stored = new Side(server.create(), schema, tables);
    try (Connection direct = plain.database().connect();
        Connection through = connect()) {
      new Script(rows).on(direct);
      new Script(rows).on(through);
    }
    plain.remember();
    stored.remember();
  }

  /** The protected database, for looking at it directly. */
  public TestDatabase database() {
    return stored.database();
  }

  /** A connection to the protected database through Formlock. */
  public Connection connect() throws SQLException {
    return stored.database().connect(policy);
  }

  /**
   * Runs an action on both databases.
   *
   * @return whether Formlock answered, rather than refused
   */
  public boolean check(Tier tier, Action action) throws Exception {
    try {
      return judge(tier, action);
    } finally {
      reset(action);
    }
  }

  private void reset(Action action) throws Exception {
    if (action instanceof Script script && script.changesSchema()) {
      close();
      create();
    } else {
      plain.restore();
      stored.restore();
    }
  }

  /**
   * As {@link #check}, for a user who may only read and write rows and call routines. The views and
   * routines that a script begins by creating are the owner's. A refusal that gives a GRANT passes.
   */
  void checkAsOrdinaryUser(Tier tier, Script script) throws Exception {
    try {
      if (!script.definitions().text().isEmpty()) {
        try (Connection direct = plain.database().connect();
            Connection through = connect()) {
          script.definitions().on(direct);
          script.definitions().on(through);
        } catch (SQLFeatureNotSupportedException e) {
          assertThat(tier).as(e.getMessage()).isEqualTo(Tier.REFUSED);
          return;
        }
      }
      for (Side side : List.of(plain, stored)) {
        if (!users.containsKey(side)) {
          users.put(side, new TestUser(side.database()).grantRowsAndRoutines());
        }
      }
      judge(tier, script.afterDefinitions());
    } finally {
      reset(script);
    }
  }

  private String url(Side side, String administrators) {
    return users.containsKey(side) ? users.get(side).url(administrators) : administrators;
  }

  private boolean judge(Tier tier, Action action) throws Exception {
    Object expected;
    try (Connection connection = DriverManager.getConnection(url(plain, plain.database().url()))) {
      expected = action.on(connection);
    } catch (SQLException e) {
      if (users.isEmpty() || !DENIED.matcher(e.getMessage()).find()) {
        throw new IllegalArgumentException("the case fails on the plain database", e);
      }
      checkDenied(tier, action);
      return false;
    }
    plain.look();
    stored.database().traffic();
    Object actual;
    try (Connection connection = connect(tier)) {
      actual = action.on(connection);
    } catch (SQLException e) {
      stored.look();
      checkRefusal(tier, e);
      return false;
    }
    stored.look();
    checkNoneIn(stored.database().traffic(), "crossed the wire");
    assertThat(tier).as("it must be refused, but gave %s", actual).isNotEqualTo(Tier.REFUSED);
    assertThat(actual).isEqualTo(expected);
    if (plain.hasChanged() || stored.hasChanged()) {
      checkTables();
    }
    return true;
  }

  /** What the plain database denies a user must not get through the driver. */
  private void checkDenied(Tier tier, Action action) throws Exception {
    try (Connection connection = connect(tier)) {
      assertThatThrownBy(() -> action.on(connection))
          .isInstanceOfSatisfying(
              SQLException.class,
              e -> assertThat(e.getSQLState()).as(e.getMessage()).matches("42...|0A000"));
    } finally {
      plain.look();
      stored.look();
    }
  }

  private Connection connect(Tier tier) throws SQLException {
    Properties settings = new Properties();
    if (tier == Tier.NATIVE) {
      settings.setProperty("formlock.computed", "refuse");
    }
    return DriverManager.getConnection(
        url(stored, stored.database().protectedUrl(policy)), settings);
  }

  private void checkRefusal(Tier tier, SQLException error) throws SQLException {
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    checkNoneIn(stored.database().traffic(), "crossed the wire");
    checkNoneIn(trace.toString(), "stands in an error");
    assertThat(stored.hasChanged()).as("rows changed before %s", error).isFalse();
    boolean refusal = String.valueOf(error.getSQLState()).matches("0A000|22...");
    boolean mendable = !users.isEmpty() && error.getMessage().contains("run: GRANT ");
    if (!refusal || (!mendable && tier != Tier.REFUSED)) {
      throw error;
    }
  }

  private void checkTables() throws Exception {
    for (ColumnName column : columns()) {
      List<String> inClear = new ArrayList<>(stored.values(column));
      inClear.retainAll(plain.values(column));
      assertThat(inClear)
          .as("values of %s stored in the clear", column)
          .noneMatch(value -> value.length() >= TELLING_LENGTH);
    }
    try (Connection connection = connect()) {
      assertThat(stored.read(connection)).as("the tables afterwards").isEqualTo(plain.current());
    }
  }

  private void checkNoneIn(String exposed, String how) {
    Set<String> secrets = new HashSet<>();
    for (ColumnName column : columns()) {
      secrets.addAll(plain.values(column));
      secrets.addAll(plain.firstValues(column));
    }
    String open = plain.firstRowsWithout(columns());
    String haystack = exposed.toLowerCase(Locale.ROOT);
    for (String secret : secrets) {
      if (secret.length() >= TELLING_LENGTH
          && !open.contains(secret)
          && haystack.contains(secret.toLowerCase(Locale.ROOT))) {
        fail("LEAK: %s %s", secret, how);
      }
    }
  }

  private List<ColumnName> columns() {
    return policy.formlock().policy().fields().stream()
        .flatMap(field -> field.columns().stream())
        .toList();
  }

  @Override
  public void close() throws SQLException {
    try {
      for (TestUser user : users.values()) {
        user.close();
      }
      users.clear();
      plain.close();
    } finally {
      stored.close();
    }
  }
}
