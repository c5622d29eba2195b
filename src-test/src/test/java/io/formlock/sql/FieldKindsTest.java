package io.formlock.sql;

import static io.formlock.conformance.Tier.COMPUTED;
import static io.formlock.conformance.Tier.NATIVE;
import static io.formlock.conformance.Tier.REFUSED;

import io.formlock.conformance.Script;
import io.formlock.conformance.Tier;
import io.formlock.conformance.Twins;
import io.formlock.conformance.TwinsByEngine;
import io.formlock.testing.Engine;
import io.formlock.testing.TestPolicy;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Randomized fields, placeholders, decimals and timestamps, which the conformance schema lacks. */
class FieldKindsTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            code: {regex: '[a-z]{8}', randomized: true, columns: [items.code, items.old_code]}
            mail: {format: email, pass: [N/A], columns: [items.mail]}
            price: {format: decimal, min: -1000000, max: 1000000, scale: 2, columns: [items.price]}
            seen: {format: timestamp, scale: 3, columns: [items.seen]}
          """);
  private static final String SCHEMA =
      "CREATE TABLE items (id INT PRIMARY KEY, code VARCHAR(80), old_code VARCHAR(80), mail VARCHAR(80), price DECIMAL(12, 2), seen %s(3));";
  private static final String ROWS =
      """
      INSERT INTO items VALUES (1, 'marigold', 'marigold', 'ada.quill@example.org', -123456.50, TIMESTAMP '2020-01-31 10:20:30.400');
      INSERT INTO items VALUES (2, 'marigold', NULL, 'N/A', 7, '1999-12-31 23:59:59');
      INSERT INTO items VALUES (3, NULL, 'lavender', '', NULL, NULL);
      """;

  private record Case(Tier tier, String sql) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              NATIVE,
              "SELECT id, COALESCE(code, old_code, 'bluebell') AS c FROM items WHERE code IS NOT NULL OR id = 3"),
          new Case(NATIVE, "SELECT code FROM items UNION ALL SELECT old_code FROM items"),
          new Case(NATIVE, "SELECT DISTINCT a.id, a.code FROM items a, items b"),
          new Case(NATIVE, "UPDATE items SET old_code = code, code = 'bluebell' WHERE code <> ''"),
          new Case(COMPUTED, "SELECT id FROM items WHERE code = 'marigold'"),
          new Case(COMPUTED, "SELECT id FROM items WHERE code = old_code"),
          new Case(COMPUTED, "SELECT DISTINCT code FROM items"),
          new Case(COMPUTED, "SELECT count(*) AS n FROM items GROUP BY code"),
          new Case(COMPUTED, "SELECT count(DISTINCT code) AS n FROM items"),
          new Case(COMPUTED, "SELECT code FROM items EXCEPT SELECT old_code FROM items"),
          new Case(COMPUTED, "SELECT count(*) OVER (PARTITION BY code) AS n FROM items"),
          new Case(COMPUTED, "SELECT a.id FROM items a JOIN items b USING (code)"),
          new Case(COMPUTED, "SELECT NULLIF(code, 'marigold') AS c FROM items"),
          new Case(
              REFUSED,
              "INSERT INTO items (id, code) SELECT 8 + count(*), min('bluebell') FROM items"),
          new Case(
              REFUSED,
              "INSERT INTO items (id, code) SELECT 8, c FROM (SELECT 'bluebell' AS c UNION SELECT 'bluebell') t"),
          new Case(
              NATIVE,
              "SELECT id, COALESCE(NULLIF(mail, ''), 'N/A') AS m FROM items WHERE mail IN ('N/A', '', 'n/a')"),
          new Case(COMPUTED, "SELECT id FROM items WHERE lower(mail) = 'n/a'"),
          new Case(REFUSED, "UPDATE items SET mail = lower(mail) WHERE id = 1"),
          new Case(NATIVE, "SELECT id, price FROM items WHERE price IN (-123456.5, 7.000, 0.001)"),
          new Case(NATIVE, "SELECT CAST(price AS DECIMAL(14, 2)) AS p FROM items"),
          new Case(COMPUTED, "SELECT CAST(price AS DECIMAL(14, 4)) AS p FROM items"),
          new Case(COMPUTED, "SELECT COALESCE(price, 0) AS p FROM items"),
          new Case(COMPUTED, "SELECT COALESCE(price, 1.500) AS p FROM items"),
          new Case(COMPUTED, "SELECT CAST(price AS DECIMAL(14, 1)) AS p FROM items"),
          new Case(
              NATIVE,
              "SELECT id FROM items WHERE seen = {ts '2020-01-31 10:20:30.4'} OR seen = '1999-12-31 23:59:59'"),
          new Case(COMPUTED, "SELECT CAST(seen AS DATE) AS d FROM items"),
          new Case(COMPUTED, "SELECT COALESCE(seen, DATE '2001-01-01') AS d FROM items"));

  @AutoClose
  private final TwinsByEngine twins =
      new TwinsByEngine(
          engine ->
              new Twins(
                  engine,
                  POLICY,
                  SCHEMA.formatted(engine == Engine.MARIADB ? "DATETIME" : "TIMESTAMP"),
                  ROWS));

  @TestFactory
  Stream<DynamicTest> eachHasItsOutcome() {
    return Stream.of(Engine.H2, Engine.POSTGRESQL, Engine.MARIADB)
        .flatMap(engine -> CASES.stream().map(each -> test(engine, each)));
  }

  private DynamicTest test(Engine engine, Case each) {
    return DynamicTest.dynamicTest(
        engine + " " + each.sql(),
        () -> twins.check(engine, each.sql(), each.tier(), new Script(each.sql() + ";")));
  }
}
