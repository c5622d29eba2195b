package io.formlock.jdbc.collation;

import io.formlock.jdbc.sql.lex.Product;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The collations of one connection's database. Like the connection, it is for one thread. */
public final class Collations {
  private static final Set<String> BYTE_ORDER = Set.of("c", "posix", "c.utf8", "c.utf-8");

  /** Reads the locale columns through JSON, because their names change between releases. */
  private static final String POSTGRESQL_COLLATION =
      """
      SELECT c.oid::pg_catalog.regcollation::text, c.collisdeterministic,
        CASE WHEN c.collprovider = 'd' THEN coalesce(d ->> 'datlocprovider', 'c') ELSE c.collprovider::text END,
        coalesce(pg_catalog.to_jsonb(c) ->> 'collcollate', d ->> 'datcollate'),
        pg_catalog.current_setting('server_encoding'),
        pg_catalog.concat(pg_catalog.version(), pg_catalog.to_jsonb(c) - 'oid',
          d - 'oid' - 'datname' - 'datdba' - 'datacl' - 'datfrozenxid' - 'datminmxid')
      FROM pg_catalog.pg_collation c,
        (SELECT pg_catalog.to_jsonb(d) AS d FROM pg_catalog.pg_database d
         WHERE datname = pg_catalog.current_database()) d
      WHERE c.collname = ? AND c.collencoding IN (-1, (d ->> 'encoding')::int)
      """;

  private final Connection connection;
  private final Product dialect;
  private final Map<List<Object>, Collation> known = new HashMap<>();

  /** Takes a connection of the database's own driver, and asks nothing yet. */
  public Collations(Connection connection, Product dialect) {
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
    boolean folded = type.equalsIgnoreCase("varchar_ignorecase") || type.equalsIgnoreCase("citext");
    List<Object> key = List.of(folded, collation);
    Collation found = known.get(key);
    if (found == null) {
      found =
          switch (dialect) {
            case H2 -> h2(folded);
            case POSTGRESQL -> postgresql(collation.isEmpty() ? "default" : collation, folded);
            case MYSQL -> mysql(collation.toLowerCase(Locale.ROOT));
          };
      known.put(key, found);
    }
    return found;
  }

  private Collation h2(boolean folded) throws SQLException {
    List<String> setting =
        row(
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = ?",
            "COLLATION");
    if (!setting.isEmpty() && !setting.get(0).equals("OFF")) {
      throw Order.unknownRules(setting.get(0));
    }
    String name = folded ? "VARCHAR_IGNORECASE" : "OFF";
    Order order =
        folded ? new FoldedOrder(FoldedOrder::javaFold, Order::byCodePoint) : String::compareTo;
    String subject = connection.getMetaData().getURL() + Locale.getDefault();
    return new Collation(
        name, order, cases(subject, name, "CAST(? AS VARCHAR)", Character.MAX_CODE_POINT));
  }

  private Collation postgresql(String name, boolean folded) throws SQLException {
    List<String> found = row(POSTGRESQL_COLLATION, name);
    if (found.isEmpty()) {
      throw Order.unknownRules(name);
    }
    String collate = " COLLATE " + found.get(0);
    boolean libc = found.get(2).equals("c");
    String encoding = found.get(4);
    String subject = found.get(5) + encoding;
    boolean bytes =
        found.get(2).equals("b")
            || (libc && BYTE_ORDER.contains(found.get(3).toLowerCase(Locale.ROOT)));
    if (!encoding.equals("UTF8") && !(bytes && encoding.equals("LATIN1"))) {
      throw Order.unknownRules(name + " in encoding " + encoding);
    }
    Order order =
        bytes
            ? Order::byCodePoint
            : new LevelOrder(
                name,
                subject,
                libc,
                found.get(1).startsWith("t"),
                new PostgresRanker(connection, collate));
    int last = encoding.equals("UTF8") ? Character.MAX_CODE_POINT : 0xFF;
    Learnt<CaseMap> cases = cases(subject, name, "?::text" + collate, last);
    if (folded) {
      order = new FoldedOrder(of("text", "")::lower, order);
    }
    return new Collation(folded ? "citext " + name : name, order, cases);
  }

  private Collation mysql(String collation) throws SQLException {
    if (collation.isEmpty()) {
      return of("", row("SELECT COLLATION(CONCAT(?))", "").get(0));
    }
    if (collation.equals("binary")) {
      Order bytes =
          new FoldedOrder(
              text ->
                  new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1),
              String::compareTo);
      return new Collation(
          collation,
          bytes,
          new Learnt<>(
              collation,
              CaseMap.class,
              () -> {
                throw Order.unknownRules(collation);
              }));
    }
    if (!collation.matches("\\w+_\\w+")) {
      throw Order.unknownRules(collation);
    }
    String charset = collation.substring(0, collation.indexOf('_'));
    String text = "CONVERT(? USING " + charset + ") COLLATE " + collation;
    String subject = connection.getMetaData().getDatabaseProductVersion() + collation;
    Order order =
        new Learnt<>(subject, WeightOrder.class, () -> new WeightOrder(connection, collation, text))
            .get();
    Learnt<CaseMap> cases = cases(subject, collation, text, Character.MAX_CODE_POINT);
    // Nothing can be asked later, while the connection is streaming rows.
    cases.get();
    return new Collation(collation, order, cases);
  }

  private Learnt<CaseMap> cases(String subject, String name, String text, int lastCodePoint) {
    return new Learnt<>(
        subject, CaseMap.class, () -> CaseMap.learn(connection, name, text, lastCodePoint));
  }

  /** The first row of a query with one parameter; empty if it has none. */
  private List<String> row(String sql, String parameter) throws SQLException {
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
}
