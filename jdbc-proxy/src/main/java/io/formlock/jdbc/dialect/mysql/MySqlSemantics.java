package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.mariadb.MariaDbSemantics;

/** Where MySQL makes something else of a statement than MariaDB does. */
final class MySqlSemantics extends MariaDbSemantics {

  @Override
  public boolean has(Behavior behavior) {
    return behavior != Behavior.COMMON_TABLES_IGNORE_CASE
        && behavior != Behavior.RETURNS_GROUPS_IN_ORDER
        && super.has(behavior);
  }
}
