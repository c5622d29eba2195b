package io.formlock.histories;

import static io.formlock.testing.TestDatabase.query;

import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Tables, and the transactions that keep changing them. Every one of those keeps these facts true:
 *
 * <ul>
 *   <li>Each account has a contact at corp.com, and each such contact has a lead of its address.
 *   <li>Each of the first {@link #ACCOUNTS} holds at least 100, and together they hold {@link
 *       #TOTAL}.
 *   <li>Just one of them has a contact at token.org.
 * </ul>
 */
final class Bank {
  static final int ACCOUNTS = 6;
  static final int TOTAL = 500 * ACCOUNTS;
  private static final int VISITORS = 20;
  private static final int FIRST_TOKEN = 100;
  private static final int FIRST_VISITOR = 1000;

  static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            name: {format: text, columns: [acct.name]}
            balance: {format: integer, min: 0, max: 99999999, columns: [acct.balance]}
            email: {format: email, columns: [contact.email]}
          """);

  private Bank() {}

  static void create(Connection db) throws SQLException {
    run(
        db,
        "CREATE TABLE acct (id INT PRIMARY KEY, name VARCHAR(40), balance INT,"
            + " status VARCHAR(10), hits INT)",
        "CREATE TABLE contact (id INT PRIMARY KEY, acct INT, email VARCHAR(60))",
        "CREATE INDEX contact_acct ON contact (acct)",
        "CREATE TABLE leads (id INT PRIMARY KEY, address VARCHAR(60))",
        "CREATE TABLE audit (acct INT)",
        "CREATE TABLE turn (id INT PRIMARY KEY, holder INT)",
        "INSERT INTO turn VALUES (1, 1)");
    for (int id = 1; id <= ACCOUNTS; id++) {
      open(db, id, 500, "first" + id);
      run(
          db,
          "INSERT INTO contact VALUES (%d, %d, 'spare@%s.org')"
              .formatted(FIRST_TOKEN + id, id, id == 1 ? "token" : "other"));
    }
  }

  /** One transaction's statements. They are all native, so they are right whatever is computed. */
  static void change(Connection db, RandomGenerator random) throws SQLException {
    // Values that come and go find a check that only compares before with after.
    String word = "w" + random.nextInt(random.nextBoolean() ? 2 : 1_000_000);
    int one = 1 + random.nextInt(ACCOUNTS - 1);
    switch (random.nextInt(4)) {
      case 0 -> openOrClose(db, FIRST_VISITOR + random.nextInt(VISITORS), word);
      case 1 -> transfer(db, one, one + 1 + random.nextInt(ACCOUNTS - one), random);
      case 2 -> passToken(db, 1 + random.nextInt(ACCOUNTS), word);
      default ->
          run(
              db,
              "UPDATE contact SET email = '%s@corp.com' WHERE id = %d".formatted(word, one),
              "UPDATE leads SET address = '%s@corp.com' WHERE id = %d".formatted(word, one));
    }
  }

  private static void open(Connection db, int id, int balance, String word) throws SQLException {
    run(
        db,
        "INSERT INTO acct VALUES (%d, 'Ada %s', %d, 'new', 0)".formatted(id, word, balance),
        "INSERT INTO contact VALUES (%d, %1$d, '%s@corp.com')".formatted(id, word),
        "INSERT INTO leads VALUES (%d, '%s@corp.com')".formatted(id, word));
  }

  private static void openOrClose(Connection db, int id, String word) throws SQLException {
    if (run(db, "DELETE FROM acct WHERE id = " + id) == 0) {
      open(db, id, 0, word);
    } else {
      run(db, "DELETE FROM contact WHERE id = " + id, "DELETE FROM leads WHERE id = " + id);
    }
  }

  private static void transfer(Connection db, int one, int other, RandomGenerator random)
      throws SQLException {
    int both = 0;
    for (int id : List.of(one, other)) {
      both += number(db, "SELECT balance FROM acct WHERE id = " + id + " FOR UPDATE");
    }
    int share = random.nextInt(100, both - 99);
    run(
        db,
        "UPDATE acct SET balance = %d WHERE id = %d".formatted(share, one),
        "UPDATE acct SET balance = %d WHERE id = %d".formatted(both - share, other));
  }

  private static void passToken(Connection db, int to, String word) throws SQLException {
    int from = number(db, "SELECT holder FROM turn WHERE id = 1 FOR UPDATE");
    run(
        db,
        "UPDATE contact SET email = '%s@other.org' WHERE id = %d"
            .formatted(word, FIRST_TOKEN + from),
        "UPDATE contact SET email = '%s@token.org' WHERE id = %d".formatted(word, FIRST_TOKEN + to),
        "UPDATE turn SET holder = " + to);
  }

  static int number(Connection db, String sql) throws SQLException {
    return Integer.parseInt(query(db, sql).get(0).get(0));
  }

  /** Returns the count of the last. */
  static int run(Connection db, String... statements) throws SQLException {
    int count = 0;
    try (Statement statement = db.createStatement()) {
      for (String sql : statements) {
        count = statement.executeUpdate(sql);
      }
    }
    return count;
  }
}
