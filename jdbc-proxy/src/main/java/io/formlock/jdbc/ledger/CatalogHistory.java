package io.formlock.jdbc.ledger;

import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What the clients that share {@link Leases} have done to one database's catalog, or seen in it.
 */
final class CatalogHistory {
  /** When a schema or a ledger was last changed. No answer from before then is trusted. */
  volatile long changedAt;

  /** How many finished migrations they have come across. */
  final AtomicLong migrations = new AtomicLong();

  /** The columns that a policy need not go on protecting once an edit has left them out. */
  final Set<Column> releasable = ConcurrentHashMap.newKeySet();

  /** A column by its names in lower case. */
  record Column(String schema, String table, String name) {
    Column {
      schema = schema.toLowerCase(Locale.ROOT);
      table = table.toLowerCase(Locale.ROOT);
      name = name.toLowerCase(Locale.ROOT);
    }
  }

  CatalogHistory(long now) {
    changedAt = now;
  }
}
