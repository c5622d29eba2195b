package io.formlock.jdbc.compute;

import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;

import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A connection's isolation level, and what each database needs to give a statement a stricter. */
final class Isolation implements AutoCloseable {
  private static final int H2_SNAPSHOT = 6;

  /**
   * Any trigger on the table, or on one that its partitions or foreign keys can lead a write to.
   */
  private static final String POSTGRES_TRIGGERS =
      """
      WITH RECURSIVE reached(id) AS (
        SELECT ?::text::pg_catalog.regclass::pg_catalog.oid
        UNION
        SELECT link.child FROM reached JOIN (
            SELECT inhparent, inhrelid FROM pg_catalog.pg_inherits
            UNION ALL SELECT confrelid, conrelid FROM pg_catalog.pg_constraint WHERE contype = 'f'
          ) link(parent, child) ON link.parent = reached.id)
      SELECT 1 FROM pg_catalog.pg_trigger JOIN reached ON id = tgrelid WHERE NOT tgisinternal
      """;

  private final Host host;
  private final Product dialect;
  private @Nullable Integer level;
  private boolean raised;

  Isolation(Host host) {
    this.host = host;
    this.dialect = host.session().product();
  }

  private int level() throws SQLException {
    if (level == null) {
      level = host.real().getTransactionIsolation();
    }
    return level;
  }

  /** Whether the application's level is certain to be REPEATABLE READ or stricter. */
  boolean isRepeatable() throws SQLException {
    return host.isolationIsKnown() && level() >= TRANSACTION_REPEATABLE_READ;
  }

  /** In auto-commit, InnoDB reads from a snapshot even at SERIALIZABLE, and locks nothing. */
  boolean mustRaise(boolean takesLocks) throws SQLException {
    return !raised
        && (!isRepeatable()
            || (dialect == Product.MYSQL && !takesLocks && level() > TRANSACTION_REPEATABLE_READ));
  }

  /** Gives a transaction that is about to begin one snapshot, until {@link #close}. */
  void raise() throws SQLException {
    raised = true;
    if (dialect == Product.H2) {
      host.real().setTransactionIsolation(H2_SNAPSHOT);
    } else {
      new Sql(host.real()).run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    }
  }

  /** At REPEATABLE READ, H2 takes each table's snapshot with the first statement that names it. */
  void takeSnapshot(Analysis analysis) throws SQLException {
    if (dialect != Product.H2 || level() != TRANSACTION_REPEATABLE_READ) {
      return;
    }
    String tables =
        Clauses.find(analysis.tree.root(), node -> analysis.source(node) != null).stream()
            .map(node -> Objects.requireNonNull(analysis.source(node)).relation())
            .filter(Objects::nonNull)
            .map(table -> "SELECT 1 FROM " + host.session().quote(table.name()) + " WHERE FALSE")
            .distinct()
            .collect(Collectors.joining(" UNION ALL "));
    new Sql(host.real()).run(tables);
  }

  /** PostgreSQL's FOR UPDATE takes the right to update, and heeds that command's row security. */
  boolean mayLock(Relation table) throws SQLException {
    String name = host.session().quote(table.name());
    return dialect != Product.POSTGRESQL
        || new Sql(host.real())
            .any(
                "SELECT 1 WHERE pg_catalog.has_any_column_privilege(?::text, 'UPDATE')"
                    + " AND NOT pg_catalog.row_security_active(?::text)",
                name,
                name);
  }

  /**
   * Whether a statement does in a snapshot what it would at READ COMMITTED. A trigger or a stored
   * function may not, since each of its own statements should see the latest rows.
   */
  boolean writesAlikeInSnapshot(Resolution statement) throws SQLException {
    SqlNode root = statement.root();
    if (dialect == Product.MYSQL
        || Clauses.anywhere(
            root,
            node ->
                node instanceof FunctionCall call
                    && !Volatility.isKnown(call, Dialects.of(statement.parsed().syntax())))) {
      return false;
    }
    Sql sql = new Sql(host.real());
    if (dialect == Product.H2) {
      return !sql.any("SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS");
    }
    for (SqlNode write : Clauses.find(root, Clauses::isWrite)) {
      List<Source> sources = statement.sources(write);
      Relation table = sources.isEmpty() ? null : sources.get(0).relation();
      if (table == null
          || table.isView()
          || sql.any(POSTGRES_TRIGGERS, host.session().quote(table.name()))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() throws SQLException {
    if (raised && dialect == Product.H2) {
      host.real().setTransactionIsolation(level());
    }
    raised = false;
  }
}
