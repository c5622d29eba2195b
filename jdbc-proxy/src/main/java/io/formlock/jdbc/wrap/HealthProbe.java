package io.formlock.jdbc.wrap;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.ConnectionCatalog;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes, for each of the policy's tables, the checks that a statement on it would meet. */
final class HealthProbe {
  private HealthProbe() {}

  static List<String> problems(ConnectionCatalog catalog) throws SQLException {
    List<List<String>> tables =
        catalog.policy().fields().stream()
            .flatMap(field -> field.columns().stream())
            .map(name -> Stream.of(name.schema(), name.table()).filter(Objects::nonNull).toList())
            .distinct()
            .toList();
    List<String> problems = new ArrayList<>();
    for (List<String> table : tables) {
      try {
        Planned<List<ProtectedColumn>> columns = catalog.plan(() -> columns(catalog, table));
        catalog.admit(columns, columns.value(), List.of());
      } catch (SQLException e) {
        if (!Errors.isOwn(e)) {
          throw e;
        }
        problems.add(String.valueOf(e.getMessage()));
      }
    }
    return problems;
  }

  private static List<ProtectedColumn> columns(ConnectionCatalog catalog, List<String> table)
      throws SQLException {
    for (boolean quoted : List.of(false, true)) {
      Optional<Relation> found =
          catalog.relation(table.stream().map(part -> new Identifier(part, quoted)).toList());
      if (found.isPresent()) {
        catalog.checkWrite(found.get(), List.of());
        return List.copyOf(catalog.protectedColumns(found.get()).values());
      }
    }
    return List.of();
  }
}
