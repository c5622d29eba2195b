package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * One connection's use of the catalog and the ledger. Its parts are not for two threads at once.
 */
public record LedgerClient(
    Inspector inspector,
    CurrentScope scope,
    NameLookup names,
    PlanValidity plans,
    ExecutionGuard guard,
    ConnectionEvents events) {
  /**
   * Reads the session of a connection of the database's own driver, or of a pool around it.
   *
   * @param lent whether someone else has opened the connection, and may go on using it
   */
  public static LedgerClient open(
      Connection connection, Leases leases, Formlock formlock, boolean partialSchema, boolean lent)
      throws SQLException {
    SideQueries side = new SideQueries(Inspector.of(connection));
    SessionWatch watch = new SessionWatch(side, leases.ticker(), lent);
    Lease lease = new Lease(leases, side, watch);
    ActivePolicy policy = new ActivePolicy(lease, leases.physical(watch.report()), formlock);
    Enrolment enrolment = new Enrolment(side, lease);
    CurrentScope scope = new CurrentScope(watch, lease, policy, enrolment, partialSchema);
    PlanValidity plans = new PlanValidity(lease, scope, policy);
    return new LedgerClient(
        side.inspector,
        scope,
        new NameLookup(side, lease, policy, scope),
        plans,
        new ExecutionGuard(side, lease, watch, policy, enrolment, scope, plans),
        new ConnectionEvents(side, lease, watch, policy, enrolment, scope, plans));
  }
}
