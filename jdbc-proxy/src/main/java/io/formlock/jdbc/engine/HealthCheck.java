package io.formlock.jdbc.engine;

import static io.formlock.jdbc.engine.ConnectionCatalog.dependencies;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes, for each of the policy's tables, the checks that a statement on it would meet. */
final class HealthCheck {
  private HealthCheck() {}

  static List<String> problems(ConnectionCatalog catalog) throws SQLException {
    Map<List<@Nullable String>, ColumnName> tables = new LinkedHashMap<>();
    catalog.policy().fields().stream()
        .flatMap(field -> field.columns().stream())
        .forEach(name -> tables.putIfAbsent(Arrays.asList(name.schema(), name.table()), name));
    List<String> problems = new ArrayList<>();
    for (ColumnName table : tables.values()) {
      try {
        Planned<List<ProtectedColumn>> columns = catalog.plan(() -> columns(catalog, table));
        catalog.ledger().guard().admit(dependencies(columns), columns.value(), List.of());
      } catch (SQLException e) {
        if (!Errors.isOwn(e)) {
          throw e;
        }
        problems.add(String.valueOf(e.getMessage()));
      }
    }
    return problems;
  }

  private static List<ProtectedColumn> columns(ConnectionCatalog catalog, ColumnName name)
      throws SQLException {
    Optional<Relation> table = catalog.ledger().names().tableOf(name);
    if (table.isEmpty()) {
      return List.of();
    }
    catalog.checkWrite(table.get(), List.of());
    return List.copyOf(catalog.protectedColumns(table.get()).values());
  }
}
