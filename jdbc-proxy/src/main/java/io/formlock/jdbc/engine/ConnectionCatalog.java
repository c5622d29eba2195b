package io.formlock.jdbc.engine;

import io.formlock.Formlock;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.ledger.LedgerClient;
import io.formlock.jdbc.ledger.PlanDependencies;
import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers a planner's questions from one connection's ledger client. Not for two threads at once.
 */
public final class ConnectionCatalog implements Catalog {
  private final LedgerClient ledger;
  private @Nullable Collations collations;
  private int collationsServer;

  private record Basis(PlanDependencies dependencies) implements Planned.Basis {}

  public ConnectionCatalog(LedgerClient ledger) {
    this.ledger = ledger;
  }

  /** The catalog of a connection that nobody else uses, sharing the JVM's leases. */
  public static ConnectionCatalog of(Connection connection, Formlock formlock) throws SQLException {
    return new ConnectionCatalog(
        LedgerClient.open(connection, Engine.SHARED.leases, formlock, false, false));
  }

  /** The answers that a plan of this class's making rests on. */
  public static PlanDependencies dependencies(Planned<?> planned) {
    return ((Basis) planned.basis()).dependencies();
  }

  public LedgerClient ledger() {
    return ledger;
  }

  @Override
  public Session session() throws SQLException {
    return ledger.scope().get().session();
  }

  @Override
  public Collations collations() {
    if (collations == null || collationsServer != ledger.scope().serverChanges()) {
      Connection connection = ledger.inspector().sql().connection();
      Session session = ledger.scope().lastKnown().session();
      collations = new Collations(connection, session.dialect());
      collationsServer = ledger.scope().serverChanges();
    }
    return collations;
  }

  @Override
  public Policy policy() {
    return ledger.scope().lastKnown().formlock().policy();
  }

  @Override
  public boolean mayReach(Collection<Identifier> words, Collection<Identifier> tables)
      throws SQLException {
    return ledger.names().mayReach(words, tables);
  }

  @Override
  public boolean routineMayReach(List<Identifier> name) throws SQLException {
    return ledger.names().routineMayReach(name);
  }

  @Override
  public boolean codeCouldRedirect(Collection<Identifier> names) throws SQLException {
    return ledger.names().codeCouldRedirect(names);
  }

  @Override
  public boolean hasMetSettingCode() {
    return ledger.names().hasMetSettingCode();
  }

  @Override
  public List<Definition> routineBodies(List<Identifier> name) throws SQLException {
    return ledger.names().routines(name).stream().map(Listing::definition).toList();
  }

  @Override
  public Optional<Relation> relation(List<Identifier> name) throws SQLException {
    return ledger.names().relation(name);
  }

  @Override
  public Map<String, ProtectedColumn> protectedColumns(Relation table) throws SQLException {
    return ledger.names().protectedColumns(table);
  }

  @Override
  public Map<String, ProtectedColumn> columnsToGuard(Relation table) throws SQLException {
    return ledger.names().columnsToGuard(table);
  }

  @Override
  public void checkWrite(Relation table, Collection<String> columns) throws SQLException {
    ledger.names().checkWrite(table, columns);
  }

  @Override
  public void lookAgain() {
    ledger.plans().lookAgain();
  }

  @Override
  public <T> Planned<T> plan(Work<T> planner) throws SQLException {
    return ledger
        .plans()
        .record(planner, (value, answers) -> new Planned<>(value, new Basis(answers)));
  }

  @Override
  public boolean isCurrent(Planned<?> planned) throws SQLException {
    return ledger.plans().isCurrent(dependencies(planned));
  }
}
