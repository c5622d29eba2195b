package io.formlock.histories;

import static io.formlock.histories.Bank.ACCOUNTS;
import static io.formlock.histories.Bank.TOTAL;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A computed statement whose outcome the {@link Bank}'s facts settle: its update count, or the sum
 * of its first column. {@code $} stands for one of the lasting accounts.
 */
record Invariant(int expected, String sql) {
  private static final String CORP = "contact WHERE email LIKE '%@corp.com'";
  private static final String TOKEN = "contact WHERE email LIKE '%@token.org'";
  private static final String WIDE = "id, name, status, hits FROM acct";
  private static final String HIT = "UPDATE acct SET hits = hits + 1 WHERE ";

  static List<Invariant> on(Engine engine) {
    boolean innoDb = engine == Engine.MARIADB;
    return List.of(
        new Invariant(0, "SELECT 1 FROM acct WHERE id NOT IN (SELECT acct FROM " + CORP + ")"),
        new Invariant(
            0,
            "SELECT 1, a.* FROM acct a LEFT JOIN contact c ON c.acct = a.id"
                + " AND c.email LIKE '%@corp.com' WHERE c.id IS NULL"),
        new Invariant(TOTAL, "SELECT balance, " + WIDE + " WHERE balance >= 100"),
        new Invariant(TOTAL, "SELECT sum(balance) FROM acct"),
        new Invariant(1, "SELECT 1, " + WIDE + " WHERE id IN (SELECT acct FROM " + TOKEN + ")"),
        new Invariant(
            0,
            "SELECT 1 FROM leads l LEFT JOIN contact c ON c.email = l.address WHERE c.id IS NULL"),
        new Invariant(
            0, "SELECT (SELECT count(*) FROM acct) - (SELECT count(*) FROM " + CORP + ")"),
        new Invariant(
            TOTAL,
            "SELECT balance FROM acct WHERE id = $ AND balance > 0"
                + " UNION ALL SELECT abs(balance) FROM acct WHERE id <> $"),
        new Invariant(0, "DELETE FROM acct WHERE id NOT IN (SELECT acct FROM " + CORP + ")"),
        new Invariant(
            0, "DELETE FROM acct WHERE NOT EXISTS (SELECT 1 FROM " + CORP + " AND acct = acct.id)"),
        new Invariant(0, "DELETE FROM acct WHERE id = $ AND NOT balance >= 100"),
        new Invariant(1, HIT + "id = $ AND balance >= 100"),
        new Invariant(ACCOUNTS, HIT + "balance >= 100"),
        new Invariant(1, HIT + "id IN (SELECT acct FROM " + TOKEN + ")"),
        new Invariant(1, HIT + "balance >= 100 AND id IN (SELECT acct FROM " + TOKEN + ")"),
        new Invariant(
            1,
            "UPDATE acct SET status = CASE WHEN balance >= 100 THEN 'gold' ELSE 'broke' END"
                + " WHERE id = $"),
        new Invariant(0, "SELECT 1 FROM acct WHERE status = 'broke'"),
        new Invariant(
            1,
            innoDb
                ? "UPDATE acct a JOIN leads l ON l.id = a.id SET a.hits = a.hits + 1"
                    + " WHERE a.id = $ AND a.balance >= 100"
                : "MERGE INTO acct a USING leads l ON l.id = a.id AND a.id = $"
                    + " WHEN MATCHED AND a.balance >= 100 THEN UPDATE SET hits = a.hits + 1"),
        new Invariant(
            0,
            innoDb
                ? "DELETE a FROM acct a LEFT JOIN contact c ON c.acct = a.id"
                    + " AND c.email LIKE '%@corp.com' WHERE c.id IS NULL"
                : "MERGE INTO acct a USING (SELECT id FROM acct WHERE id NOT IN (SELECT acct FROM "
                    + CORP
                    + ")) lone ON lone.id = a.id WHEN MATCHED THEN DELETE"),
        new Invariant(1, "INSERT INTO audit SELECT acct FROM " + TOKEN),
        new Invariant(1, "SELECT 1, " + WIDE + " WHERE id = $ AND balance >= 100 FOR UPDATE"),
        new Invariant(1, "SELECT id FROM acct WHERE balance >= 100 ORDER BY id LIMIT 1 FOR UPDATE"),
        new Invariant(
            TOTAL, "SELECT balance FROM acct WHERE balance >= 100 ORDER BY id FOR UPDATE"),
        new Invariant(
            1,
            "SELECT 1 FROM acct a JOIN leads l ON l.id = a.id"
                + " WHERE a.id = $ AND a.balance >= 100 FOR UPDATE"));
  }

  /** What it adds to the accounts' hits. */
  int hits() {
    return sql.contains("hits + 1") ? expected : 0;
  }

  int outcome(Connection db, int account) throws SQLException {
    String text = sql.replace("$", Integer.toString(account));
    return text.startsWith("SELECT")
        ? TestDatabase.query(db, text).stream().mapToInt(row -> Integer.parseInt(row.get(0))).sum()
        : Bank.run(db, text);
  }
}
