package io.formlock.ledger;

import static io.formlock.jdbc.engine.ConnectionCatalog.dependencies;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.engine.ConnectionCatalog;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.keys.Keyring;
import io.formlock.policy.Policy;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** Uses a connection's catalog as the driver does, so that a test can stop between the steps. */
final class Client implements AutoCloseable {
  static final Keyring KEYRING = Keyring.generate();
  static final String SSN = "ssn: {format: us-ssn, columns: [people.ssn]}";
  static final String PEOPLE = "CREATE TABLE people (id INT PRIMARY KEY, ssn VARCHAR(11))";

  final Connection connection;
  final ConnectionCatalog catalog;
  final Sql sql;

  Client(Connection connection, Formlock formlock) throws SQLException {
    this.connection = connection;
    this.catalog = ConnectionCatalog.of(connection, formlock);
    this.sql = new Sql(connection);
  }

  Client(TestDatabase database, String fields) throws SQLException {
    this(database.connect(), formlock(fields, KEYRING));
  }

  static Formlock formlock(String fields, Keyring keyring) {
    return Formlock.of(Policy.parse("fields: {" + fields + "}", "test policy"), keyring);
  }

  static List<Identifier> words(String text) {
    return Arrays.stream(text.split("[ .]")).map(word -> new Identifier(word, false)).toList();
  }

  boolean reaches(String table) throws SQLException {
    return catalog.mayReach(words("select from " + table), words(table));
  }

  Relation relation(String name) throws SQLException {
    return catalog.relation(words(name)).orElseThrow();
  }

  Planned<List<ProtectedColumn>> plan(String table) throws SQLException {
    return catalog.plan(() -> List.copyOf(catalog.protectedColumns(relation(table)).values()));
  }

  void read(String table) throws SQLException {
    Planned<List<ProtectedColumn>> plan = plan(table);
    catalog.ledger().guard().admit(dependencies(plan), plan.value(), List.of());
    catalog.ledger().guard().confirm(dependencies(plan));
  }

  /** Gets leave to write a table's protected columns, and then runs some statements. */
  void write(String table, String... statements) throws SQLException {
    Relation relation = relation(table);
    catalog.checkWrite(relation, relation.columns().stream().map(c -> c.name()).toList());
    Planned<List<ProtectedColumn>> plan = plan(table);
    catalog.ledger().guard().admit(dependencies(plan), List.of(), plan.value());
    for (String statement : statements) {
      sql.run(statement);
    }
    catalog.ledger().guard().confirm(dependencies(plan));
  }

  void begin() throws SQLException {
    connection.setAutoCommit(false);
    catalog.ledger().events().transactionEnded();
  }

  void rollback() throws SQLException {
    connection.rollback();
    catalog.ledger().events().transactionEnded();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
