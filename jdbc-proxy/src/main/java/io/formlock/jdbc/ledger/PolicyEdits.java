package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How a policy differs from the earlier versions that this JVM has run under. An edit may be a typo
 * or a file cut short, which must neither stop the application nor let plaintext through. So a name
 * that it adds need not exist, and a column that it drops stays protected; see {@link Coverage}.
 */
final class PolicyEdits {
  private final List<Formlock> earlier;
  private final Set<ColumnName> added = new LinkedHashSet<>();
  private final Set<ColumnName> dropped = new LinkedHashSet<>();

  PolicyEdits(Formlock formlock) {
    this.earlier = formlock.earlier();
    for (Formlock version : earlier) {
      Set<ColumnName> then = columns(version);
      Set<ColumnName> now = columns(formlock);
      now.stream().filter(column -> !then.contains(column)).forEach(added::add);
      then.stream().filter(column -> !now.contains(column)).forEach(dropped::add);
    }
  }

  static Set<ColumnName> columns(Formlock formlock) {
    Set<ColumnName> columns = new LinkedHashSet<>();
    formlock.policy().fields().forEach(field -> columns.addAll(field.columns()));
    return columns;
  }

  /** Whether going back to a version would leave none of another's columns in the clear. */
  static boolean listsAll(Formlock version, Formlock other) {
    return columns(version).containsAll(columns(other));
  }

  Set<ColumnName> added() {
    return added;
  }

  Set<ColumnName> dropped() {
    return dropped;
  }

  /** The fields that earlier versions gave a column, the latest first. */
  List<FieldDefinition> earlierFields(RelationName table, String column) {
    return earlier.stream()
        .flatMap(version -> version.policy().fieldOf(table.schema(), table.name(), column).stream())
        .toList();
  }
}
