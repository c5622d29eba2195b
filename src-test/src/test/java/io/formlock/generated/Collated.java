package io.formlock.generated;

import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import java.sql.SQLException;
import java.util.List;

/**
 * A way for the conformance schema to hold and compare text.
 *
 * @param options for CREATE DATABASE, or settings for H2's URL
 * @param setUp statements to run before the tables are made
 * @param type what stands for {@code VARCHAR(n)}, with {@code $0} for that text
 * @param last the greatest character that its columns can hold
 */
record Collated(String options, String setUp, String type, int last) {
  private static final int ALL = Character.MAX_CODE_POINT;
  private static final String TEMPLATE = "TEMPLATE template0 ";

  /** No two names in a table are equal in any collation, since either could stand for both. */
  private static final String ROWS =
      """
      INSERT INTO customers (id, name, city, score) VALUES (8, 'Müller', 'Köln', 40);
      INSERT INTO customers (id, name, city, score) VALUES (9, '𠮷田', 'Köln', 55);
      INSERT INTO customers (id, name, city, score) VALUES (20, 'Eve 😀', 'Łódź', 10);
      INSERT INTO customers (id, name, city, score) VALUES (21, 'Strauß', 'Århus', 90);
      INSERT INTO leads (id, name) VALUES (52, 'Müller');
      INSERT INTO leads (id, name) VALUES (53, 'Eve 😀');
      """;

  private static final List<Collated> H2 = List.of(of("", ALL), of(";IGNORECASE=TRUE", ALL));

  private static final List<Collated> POSTGRESQL =
      List.of(
          of("", ALL),
          of(TEMPLATE + "LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'en-US'", ALL),
          of(TEMPLATE + "ENCODING 'LATIN1' LOCALE 'C'", 0xFF),
          new Collated("", "CREATE EXTENSION citext;\n", "citext", ALL),
          of(TEMPLATE + "LOCALE 'en_US.UTF-8'", ALL),
          new Collated(
              "",
              "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);\n",
              "$0 COLLATE caseless",
              ALL));

  private static final List<Collated> MARIADB =
      List.of(
          of("", ALL),
          of("COLLATE latin1_swedish_ci", 0xFF),
          of("COLLATE utf8mb4_unicode_ci", ALL),
          of("COLLATE utf8mb3_general_ci", 0xFFFF),
          of("COLLATE utf8mb4_unicode_520_nopad_ci", ALL),
          of("COLLATE utf8mb4_bin", ALL),
          of("COLLATE utf16_unicode_ci", ALL),
          of("COLLATE ucs2_general_ci", 0xFFFF),
          of("COLLATE utf8mb4_uca1400_ai_ci", ALL));

  private static final List<Collated> MYSQL =
      List.of(
          of("", ALL),
          of("COLLATE latin1_swedish_ci", 0xFF),
          of("COLLATE utf8mb4_0900_as_cs", ALL),
          of("COLLATE utf8mb4_unicode_ci", ALL),
          of("COLLATE utf8mb3_general_ci", 0xFFFF),
          of("COLLATE utf8mb4_0900_bin", ALL),
          of("COLLATE utf8mb4_general_ci", ALL));

  private static Collated of(String options, int last) {
    return new Collated(options, "", "$0", last);
  }

  /** Those that a server has. The first is the usual one. */
  static List<Collated> on(Server server) throws SQLException {
    return switch (server.engine()) {
      case H2 -> H2;
      case POSTGRESQL ->
          hasIcu(server)
              ? POSTGRESQL
              : POSTGRESQL.stream()
                  .filter(way -> !(way.options + way.setUp).contains("icu"))
                  .toList();
      case MARIADB, MYSQL_DRIVER -> server.isMySql() ? MYSQL : MARIADB;
    };
  }

  /** Some builds have none, and a database cannot use it before release 15. */
  private static boolean hasIcu(Server server) throws SQLException {
    try (TestDatabase database = server.create()) {
      return server.majorVersion() >= 15
          && !database
              .query("SELECT 1 FROM pg_collation WHERE collprovider = 'i' LIMIT 1")
              .isEmpty();
    }
  }

  String schema(String tables) {
    return setUp + tables.replaceAll("VARCHAR\\(\\d+\\)", type);
  }

  /** The rows and some more, with a Latin letter for each character that cannot be held. */
  String rows(String inserts) {
    StringBuilder held = new StringBuilder();
    (inserts + ROWS).codePoints().forEach(c -> held.appendCodePoint(c > last ? 'à' + c % 16 : c));
    return held.toString();
  }
}
