package io.formlock.jdbc.dialect.postgres.collation;

import io.formlock.jdbc.collation.CaseMap;
import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.collation.FoldedOrder;
import io.formlock.jdbc.collation.ServerFact;
import io.formlock.jdbc.collation.TextOrder;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds a collation in PostgreSQL's catalog, and learns its order unless that is of bytes. */
public final class PostgresCollations implements CollationSource {
  private static final Set<String> BYTE_ORDER = Set.of("c", "posix", "c.utf8", "c.utf-8");

  /** Reads the locale columns through JSON, because their names change between releases. */
  private static final String COLLATION =
      """
      SELECT c.oid::pg_catalog.regcollation::text, c.collisdeterministic,
        CASE WHEN c.collprovider = 'd' THEN coalesce(d ->> 'datlocprovider', 'c') ELSE c.collprovider::text END,
        CASE WHEN c.collprovider = 'd' THEN d ->> 'datcollate' ELSE c.collcollate::text END,
        pg_catalog.current_setting('server_encoding'),
        pg_catalog.concat(pg_catalog.version(), pg_catalog.to_jsonb(c) - 'oid',
          d - 'oid' - 'datname' - 'datdba' - 'datacl' - 'datfrozenxid' - 'datminmxid')
      FROM pg_catalog.pg_collation c,
        (SELECT pg_catalog.to_jsonb(d) AS d FROM pg_catalog.pg_database d
         WHERE datname = pg_catalog.current_database()) d
      WHERE c.collname = ? AND c.collencoding IN (-1, (d ->> 'encoding')::int)
      """;

  @Override
  public boolean ignoresCase(String type) {
    return type.equalsIgnoreCase("citext");
  }

  @Override
  public Collation learn(Collations known, String collation, boolean folded) throws SQLException {
    String name = collation.isEmpty() ? "default" : collation;
    List<String> found = known.row(COLLATION, name);
    if (found.isEmpty()) {
      throw TextOrder.unknownRules(name);
    }
    String collate = " COLLATE " + found.get(0);
    boolean libc = found.get(2).equals("c");
    String encoding = found.get(4);
    String subject = found.get(5) + encoding;
    boolean bytes =
        found.get(2).equals("b")
            || (libc && BYTE_ORDER.contains(found.get(3).toLowerCase(Locale.ROOT)));
    if (!encoding.equals("UTF8") && !(bytes && encoding.equals("LATIN1"))) {
      throw TextOrder.unknownRules(name + " in encoding " + encoding);
    }
    TextOrder order =
        bytes
            ? TextOrder::byCodePoint
            : new LevelOrder(
                name,
                subject,
                libc,
                found.get(1).startsWith("t"),
                new PostgresRanker(known.connection(), collate));
    int last = encoding.equals("UTF8") ? Character.MAX_CODE_POINT : 0xFF;
    ServerFact<CaseMap> cases = known.cases(subject, name, "?::text" + collate, last, c -> false);
    if (folded) {
      order = new FoldedOrder(known.of("text", "")::lower, order);
    }
    return new Collation(folded ? "citext " + name : name, order, cases);
  }
}
