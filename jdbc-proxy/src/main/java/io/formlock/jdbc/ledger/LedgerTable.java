package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.Ledger.Access;
import io.formlock.jdbc.schema.RelationName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table {@code formlock_ledger} of one schema. It lives beside the tables that it describes, so
 * that whatever dumps, restores or drops the schema does the same to it.
 */
public final class LedgerTable {
  /** The table's name, before the database folds it. */
  public static final String NAME = "formlock_ledger";

  private static final List<String> COLUMNS =
      List.of(
          "row_format",
          "table_name",
          "column_name",
          "state",
          "definition",
          "keyring_id",
          "key_version",
          "key_fingerprint",
          "migrations",
          "changed_at",
          "mac",
          "table_identity");

  private static final String DEFINITION =
      "CREATE TABLE IF NOT EXISTS %s (row_format INT NOT NULL, table_name VARCHAR(256) NOT NULL,"
          + " column_name VARCHAR(256) NOT NULL, state VARCHAR(16) NOT NULL, definition %s,"
          + " keyring_id VARCHAR(64) NOT NULL, key_version INT NOT NULL, key_fingerprint VARCHAR(64),"
          + " migrations INT NOT NULL, changed_at BIGINT NOT NULL, mac VARCHAR(64) NOT NULL,"
          + " table_identity VARCHAR(64), PRIMARY KEY (table_name, column_name))%s";

  private static final String ONE_ROW = " WHERE table_name = ? AND column_name = ? AND mac = ?";

  /** How long to wait for another transaction that has made the same entry, or the table. */
  private static final int WAIT_SECONDS = 30;

  private final Sql sql;
  private final Sql impatient;
  private final Session session;
  private final LedgerSql dialect;
  private final RelationName name;

  /** The ledger of a schema, which need not have one yet. */
  public LedgerTable(Inspector inspector, String schema) throws SQLException {
    this.sql = inspector.sql();
    this.impatient =
        inspector.driver().habits().timeoutIsPerStatement()
            ? new Sql(sql.connection(), WAIT_SECONDS)
            : sql;
    this.session = inspector.session();
    this.dialect = session.dialect().ledgerSql();
    this.name = new RelationName(schema, session.naming().folding().apply(NAME));
  }

  public RelationName name() {
    return name;
  }

  private record Header(boolean readable, String identity, long revision) {}

  /** Reads every entry. */
  public Ledger read() throws SQLException {
    Optional<Header> found =
        sql.first(
            dialect.findTable(),
            row -> new Header(row.getBoolean(1), text(row, 2), row.getLong(3)),
            name.schema(),
            name.name());
    if (found.isEmpty() || !found.get().readable()) {
      return without(found.isEmpty() ? Access.ABSENT : Access.FORBIDDEN);
    }
    try {
      List<LedgerEntry> entries =
          sql.list(
              "SELECT %s FROM %s ORDER BY 2, 3".formatted(String.join(", ", COLUMNS), quoted()),
              LedgerTable::entry);
      Header header = found.get();
      return new Ledger(
          Access.READ, entries, session.naming(), header.identity(), header.revision());
    } catch (SQLException e) {
      LedgerSql.ReadFailure failure = dialect.classify(e);
      if (failure == LedgerSql.ReadFailure.NEWER_THAN_SNAPSHOT) {
        throw changedSinceSnapshot();
      } else if (failure == LedgerSql.ReadFailure.DENIED) {
        return without(Access.FORBIDDEN);
      }
      throw e;
    }
  }

  /** A column's entry as it has last been committed, if the database can read past a snapshot. */
  Optional<LedgerEntry> readPastSnapshot(String table, String column) throws SQLException {
    Optional<String> query =
        dialect.pastSnapshot(
            "SELECT %s FROM %s WHERE table_name = ? AND column_name = ?"
                .formatted(String.join(", ", COLUMNS), quoted()));
    return query.isEmpty()
        ? Optional.empty()
        : sql.first(query.get(), LedgerTable::entry, table, column);
  }

  static SQLException changedSinceSnapshot() {
    return Errors.retry(
        "the ledger has changed since this transaction took its snapshot. Roll back and run the"
            + " transaction again.");
  }

  private Ledger without(Access access) {
    return new Ledger(access, List.of(), session.naming(), "", 0);
  }

  private static LedgerEntry entry(ResultSet row) throws SQLException {
    return new LedgerEntry(
        new LedgerEntry.Subject(
            row.getInt(1),
            text(row, 2),
            text(row, 3),
            text(row, 4),
            text(row, 5),
            text(row, 6),
            row.getInt(7),
            text(row, 8),
            row.getInt(9),
            row.getLong(10)),
        text(row, 11),
        text(row, 12));
  }

  /** H2's Oracle mode stores the empty string as NULL. */
  private static String text(ResultSet row, int column) throws SQLException {
    String text = row.getString(column);
    return text == null ? "" : text;
  }

  /** The statement that creates the table, for an administrator to run. */
  public String createStatement() {
    return DEFINITION.formatted(quoted(), dialect.longText(), dialect.tableOptions());
  }

  /** Creates the table unless it exists. On MariaDB and H2 this commits the open transaction. */
  public void create() throws SQLException {
    impatient.run(createStatement());
    // It holds no secret, and an application that could not read it would miss a migration.
    dialect.shareTable(sql, quoted());
  }

  /** Adds an entry; the primary key refuses a second one for a column. */
  public void insert(LedgerEntry entry) throws SQLException {
    impatient.run(
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(quoted(), String.join(", ", COLUMNS), Sql.markers(COLUMNS.size())),
        values(entry).toArray());
  }

  /** Replaces an entry, unless someone else has changed it first. */
  public boolean replace(LedgerEntry old, LedgerEntry replacement) throws SQLException {
    String update = "UPDATE " + quoted() + " SET " + String.join(" = ?, ", COLUMNS) + " = ?";
    return sql.run(update + ONE_ROW, Stream.concat(values(replacement), key(old)).toArray()) == 1;
  }

  /** Removes an entry, unless someone else has changed it first. */
  public boolean delete(LedgerEntry old) throws SQLException {
    return sql.run("DELETE FROM " + quoted() + ONE_ROW, key(old).toArray()) == 1;
  }

  private static Stream<Object> key(LedgerEntry entry) {
    return Stream.of(entry.table(), entry.column(), entry.mac());
  }

  private static Stream<Object> values(LedgerEntry entry) {
    LedgerEntry.Subject subject = entry.subject();
    return Stream.of(
        subject.format(),
        subject.table(),
        subject.column(),
        subject.state(),
        subject.definition(),
        subject.keyringId(),
        subject.keyVersion(),
        subject.keyFingerprint(),
        subject.migrations(),
        subject.changedAt(),
        entry.mac(),
        entry.tableIdentity());
  }

  /** The table's name as SQL text. */
  public String quoted() {
    return session.quote(name);
  }
}
