package io.formlock.jdbc.collation;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.TextEquality;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The collations of one connection's database. Like the connection, it is for one thread. */
public final class Collations implements TextEquality {
  private final Connection connection;
  private final Dialect dialect;
  private final Map<List<Object>, Collation> known = new HashMap<>();

  /** Takes a connection of the database's own driver, and asks nothing yet. */
  public Collations(Connection connection, Dialect dialect) {
    this.connection = connection;
    this.dialect = dialect;
  }

  /**
   * Finds the rules for text of a type.
   *
   * @param type the type's name, which matters for {@code varchar_ignorecase} and {@code citext}
   * @param collation the database's name for the collation; empty for the session's default
   */
  public Collation of(String type, String collation) throws SQLException {
    if (!(dialect instanceof CollatingDialect collating)) {
      throw TextOrder.unknownRules(collation);
    }
    boolean folded = collating.collations().ignoresCase(type);
    List<Object> key = List.of(folded, collation);
    Collation found = known.get(key);
    if (found == null) {
      found = collating.collations().learn(this, collation, folded);
      known.put(key, found);
    }
    return found;
  }

  public Connection connection() {
    return connection;
  }

  /**
   * The case mappings of a collation, which {@link CaseMap#learn} asks for when they are needed.
   */
  public ServerFact<CaseMap> cases(
      String subject, String name, String text, int lastCodePoint, IntPredicate garbled) {
    return new ServerFact<>(
        subject,
        CaseMap.class,
        () -> CaseMap.learn(connection, name, text, lastCodePoint, garbled));
  }

  /** The first row of a query with one parameter; empty if it has none. */
  public List<String> row(String sql, String parameter) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, parameter);
      try (ResultSet rows = statement.executeQuery()) {
        List<String> row = new ArrayList<>();
        int columns = rows.next() ? rows.getMetaData().getColumnCount() : 0;
        for (int i = 1; i <= columns; i++) {
          row.add(rows.getString(i));
        }
        return row;
      }
    }
  }

  @Override
  public boolean equates(String type, String collation, String one, String other)
      throws SQLException {
    Collation rules = of(type, collation);
    return rules.key(one).equals(rules.key(other));
  }

  @Override
  public @Nullable String foldToAscii(String type, String collation, String value)
      throws SQLException {
    return of(type, collation).foldToAscii(value);
  }
}
