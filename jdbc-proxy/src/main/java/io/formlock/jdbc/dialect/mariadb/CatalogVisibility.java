package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Lexer;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells what MariaDB and MySQL keep from a user apart from what is not there. Their catalogs leave
 * out whatever the user has no right to, while views and routines run with their definers' rights.
 */
record CatalogVisibility(Sql sql, Session session) {
  /** Denied for the database, the table or a column. */
  private static final Set<Integer> DENIED = Set.of(1044, 1142, 1143);

  private static final int NO_SUCH_DATABASE = 1049;

  /** The server does not hold a routine to NO SQL or READS SQL DATA, so those prove nothing. */
  Definition routine(RelationName routine, @Nullable String body) throws SQLException {
    if (body != null) {
      return code(routine, body, List.of());
    } else if (isServers(routine) && !routine.name().equalsIgnoreCase("execute_prepared_stmt")) {
      return Definition.NONE;
    }
    return new Hidden("this user may not read the body of " + routine, showRoutines());
  }

  Definition view(RelationName view) throws SQLException {
    if (isServers(view)) {
      return Definition.NONE;
    }
    String query =
        sql.first(
                "SELECT VIEW_DEFINITION FROM information_schema.VIEWS"
                    + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                row -> Objects.requireNonNullElse(row.getString(1), ""),
                view.schema(),
                view.name())
            .orElse("");
    if (query.isEmpty()) {
      return new Hidden(
          "this user cannot see the definition of " + view,
          grant("SELECT, SHOW VIEW ON " + session.quote(view)));
    }
    return code(view, query, new UsedNames(view, Lexer.lex(query, session.syntax())).quotedCalls());
  }

  /** A user with rights on only some columns is shown neither the others nor their keys. */
  Optional<Hidden> table(RelationName table) throws SQLException {
    try {
      sql.any("SHOW CREATE TABLE " + session.quote(table));
    } catch (SQLException e) {
      if (DENIED.contains(e.getErrorCode())) {
        return Optional.of(
            new Hidden(
                "this user cannot see all of " + table,
                grant("REFERENCES ON " + session.quote(table))));
      } else if (e.getErrorCode() != MariaDbInspector.NO_SUCH_TABLE
          && e.getErrorCode() != NO_SUCH_DATABASE) {
        throw e;
      }
    }
    return Optional.empty();
  }

  /** Code is as good as hidden if it uses something that is. */
  private Definition code(RelationName owner, String code, List<RelationName> functions)
      throws SQLException {
    for (RelationName table : new UsedNames(owner, Lexer.lex(code, session.syntax())).tables()) {
      Optional<Hidden> hidden = isListed("TABLE", table) ? Optional.empty() : table(table);
      if (hidden.isPresent()) {
        return new Hidden(
            "%s uses %s, which this user cannot see".formatted(owner, table),
            hidden.get().wayOut());
      }
    }
    for (RelationName function : functions) {
      if (!isListed("ROUTINE", function)) {
        return new Hidden(
            "%s calls %s, which this user cannot see".formatted(owner, function), showRoutines());
      }
    }
    return new Definition.Text(code);
  }

  private boolean isListed(String kind, RelationName name) throws SQLException {
    return isServers(name)
        || sql.any(
            "SELECT 1 FROM information_schema.%1$sS WHERE %1$s_SCHEMA = ? AND %1$s_NAME = ?"
                .formatted(kind),
            name.schema(),
            name.name());
  }

  private static boolean isServers(RelationName name) {
    return MariaDbInspector.OWN_SCHEMAS.contains(name.schema().toLowerCase(Locale.ROOT));
  }

  private String showRoutines() {
    return grant(((Variant) session.dialect()).rightToReadRoutines());
  }

  private static String grant(String right) {
    return "Have an administrator run: GRANT " + right + " TO the application's user.";
  }
}
