package io.formlock.operations.backend.mariadb;

import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The privileges of the session's user and active roles. */
public final class Grants {
  /** A line of SHOW GRANTS: its privileges, its database pattern and its table. */
  private static final Pattern GRANT =
      Pattern.compile("GRANT (.*) ON (?:\\*|[`\"](.*)[`\"])\\.(?:\\*|[`\"](.*)[`\"]) TO .*");

  /** With any of these on a table, the catalog shows its foreign keys. */
  private static final List<String> REVEALING = List.of("SELECT", "INSERT", "UPDATE", "REFERENCES");

  private record Grant(
      List<String> privileges, @Nullable String databases, @Nullable String table) {
    boolean gives(String privilege) {
      return privileges.contains(privilege) || privileges.contains("ALL PRIVILEGES");
    }
  }

  private final Sql sql;
  private final List<String> lines;
  private final List<Grant> grants = new ArrayList<>();

  Grants(Sql sql) throws SQLException {
    this.sql = sql;
    this.lines = sql.strings("SHOW GRANTS");
    for (String line : lines) {
      Matcher grant = GRANT.matcher(line);
      if (grant.matches()) {
        grants.add(new Grant(List.of(grant.group(1).split(", ")), grant.group(2), grant.group(3)));
      }
    }
  }

  /** Whether the user has a privilege on a table. */
  public boolean allow(String privilege, RelationName table) throws SQLException {
    for (Grant grant : grants) {
      if (grant.gives(privilege)
          && (grant.table() == null || grant.table().equals(table.name()))
          && (grant.databases() == null
              || sql.any("SELECT 1 FROM DUAL WHERE ? LIKE ?", table.schema(), grant.databases()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the catalog shows the foreign keys of every database. */
  boolean showEveryTable() {
    return REVEALING.stream().anyMatch(this::holdsEverywhere);
  }

  /** MySQL can take a global privilege away again for one database. */
  private boolean holdsEverywhere(String privilege) {
    return grants.stream().anyMatch(grant -> grant.databases() == null && grant.gives(privilege))
        && lines.stream().noneMatch(line -> line.startsWith("REVOKE ") && line.contains(privilege));
  }
}
