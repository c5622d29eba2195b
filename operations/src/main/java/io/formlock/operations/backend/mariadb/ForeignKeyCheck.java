package io.formlock.operations.backend.mariadb;

import static java.util.stream.Collectors.groupingBy;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Checks the foreign keys among some locked tables, which InnoDB does not do when they are switched
 * on again. A collation can equate two spellings of a value and not their ciphertexts.
 */
final class ForeignKeyCheck {
  private final Sql sql;
  private final Session session;

  /** For each key, as its pairs of columns, how many rows had no parent to begin with. */
  private final Map<List<ForeignKey>, Long> orphans = new HashMap<>();

  ForeignKeyCheck(Inspector inspector, Collection<Relation> tables) throws SQLException {
    this.sql = inspector.sql();
    this.session = inspector.session();
    Set<RelationName> names = tables.stream().map(Relation::name).collect(Collectors.toSet());
    for (RelationName table : names) {
      for (List<ForeignKey> key :
          inspector.foreignKeysFrom(table).stream()
              .collect(groupingBy(ForeignKey::name))
              .values()) {
        if (names.contains(key.get(0).parent())) {
          orphans.put(key, countOrphans(key));
        }
      }
    }
  }

  /** Throws if rows have lost their parents since this was made. */
  void requireIntact() throws SQLException {
    for (Map.Entry<List<ForeignKey>, Long> before : orphans.entrySet()) {
      ForeignKey key = before.getKey().get(0);
      long lost = countOrphans(before.getKey()) - before.getValue();
      if (lost > 0) {
        throw new SQLIntegrityConstraintViolationException(
            "Formlock: the foreign key %s would no longer hold for %s of the rows in %s, so nothing was changed. They spell a value otherwise than %s does, as in case or accents: give both the same spelling."
                .formatted(key.name(), lost, key.child(), key.parent()),
            "23000");
      }
    }
  }

  /** A locking read, so that it sees the last rows and not a snapshot. */
  private long countOrphans(List<ForeignKey> key) throws SQLException {
    StringJoiner join = new StringJoiner(" AND ");
    StringJoiner orphaned = new StringJoiner(" AND ");
    for (ForeignKey pair : key) {
      String child = "c." + session.quote(pair.childColumn());
      String parent = "p." + session.quote(pair.parentColumn());
      join.add(child + " = " + parent);
      orphaned.add(child + " IS NOT NULL AND " + parent + " IS NULL");
    }
    ForeignKey first = key.get(0);
    return sql.one(
        "SELECT COUNT(*) FROM %s c LEFT JOIN %s p ON %s WHERE %s LOCK IN SHARE MODE"
            .formatted(session.quote(first.child()), session.quote(first.parent()), join, orphaned),
        row -> row.getLong(1));
  }
}
