package io.formlock.load;

import io.formlock.testing.TestDatabase;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What an application does under load. Each workload checks every answer that it gets. */
final class Workloads {
  static final String POLICY =
      """
      fields:
        email: {format: email, columns: [people.email]}
        ssn: {format: us-ssn, columns: [people.ssn]}
      """;
  static final String TABLE =
      "CREATE TABLE people (id INT PRIMARY KEY, email VARCHAR(60), ssn CHAR(11) UNIQUE)";

  private Workloads() {}

  /** Takes a workload's name, a URL and a size, and prints what the workload counts. */
  public static void main(String[] arguments) throws Exception {
    String url = arguments[1];
    int size = Integer.parseInt(arguments[2]);
    System.out.println(
        switch (arguments[0]) {
          case "virtualThreads" -> crowd(virtualThreads(), url, 16, size);
          case "distinctStatements" -> heapGrowth(url, size);
          case "stream" -> stream(url, size);
          case "wideRows" -> LargeReads.wideRows(url, size);
          case "sortsAtOnce" -> LargeReads.sortsAtOnce(url, size);
          default -> throw new IllegalArgumentException(arguments[0]);
        });
  }

  /** By reflection, since this is compiled for Java 17. */
  private static ExecutorService virtualThreads() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  static String email(int id) {
    return "person" + id + "@example.org";
  }

  static String ssn(int id) {
    String digits = Integer.toString(211_110_000 + id);
    return digits.substring(0, 3) + "-" + digits.substring(3, 5) + "-" + digits.substring(5);
  }

  static int[] insert(Connection connection, int from, int count) throws SQLException {
    try (PreparedStatement add =
        connection.prepareStatement("INSERT INTO people VALUES (?, ?, ?)")) {
      for (int id = from; id < from + count; id++) {
        add.setInt(1, id);
        add.setString(2, email(id));
        add.setString(3, ssn(id));
        add.addBatch();
      }
      return add.executeBatch();
    }
  }

  /** Each task adds a row and looks it up. The first ones race to enrol the columns. */
  static long crowd(ExecutorService threads, String url, int connections, int tasks)
      throws Exception {
    BlockingQueue<Connection> pool = new ArrayBlockingQueue<>(connections);
    try {
      while (pool.remainingCapacity() > 0) {
        pool.add(DriverManager.getConnection(url));
      }
      List<Callable<Integer>> visits = new ArrayList<>();
      for (int task = 0; task < tasks; task++) {
        int id = task;
        visits.add(() -> visit(pool, id));
      }
      long done = 0;
      for (Future<Integer> visit : threads.invokeAll(visits)) {
        done += visit.get();
      }
      return done;
    } finally {
      threads.shutdownNow();
      for (Connection connection : pool) {
        connection.close();
      }
    }
  }

  private static int visit(BlockingQueue<Connection> pool, int id) throws Exception {
    Connection connection = pool.take();
    try {
      int added = insert(connection, id, 1).length;
      expect(
          List.of(List.of(email(id), ssn(id))),
          TestDatabase.query(
              connection, "SELECT email, ssn FROM people WHERE ssn = '" + ssn(id) + "'"));
      return added;
    } finally {
      pool.add(connection);
    }
  }

  /** The bytes by which the heap grows in the second half, once the caches are full. */
  private static long heapGrowth(String url, int statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(TABLE);
      statement.execute("CREATE TABLE towns AS SELECT 1 AS id");
      insert(connection, 0, 100);
      long halfWay = 0;
      for (int i = 0; i < statements; i++) {
        halfWay = i == statements / 2 ? usedHeap() : halfWay;
        int id = i % 100;
        String sql =
            switch (i % 4) {
              case 0 -> "SELECT email FROM people WHERE ssn = '%1$s' AND id <> -1 - %2$s";
              case 1 -> "SELECT email AS e%2$s FROM people WHERE ssn = '%1$s'";
              case 2 -> "SELECT '%3$s' FROM towns WHERE id <> -1 - %2$s";
              default -> "SELECT '%3$s' FROM towns t%2$s";
            };
        expect(
            List.of(List.of(email(id))),
            TestDatabase.query(connection, sql.formatted(ssn(id), i, email(id))));
      }
      return usedHeap() - halfWay;
    }
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Reads the product of a thousand people and a table of copies. */
  private static long stream(String url, int rows) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(TABLE);
      insert(connection, 0, 1000);
      statement.execute("CREATE TABLE copies (n INT)");
      statement.execute("INSERT INTO copies VALUES (0)" + ", (0)".repeat(rows / 1000 - 1));
      connection.setAutoCommit(false);
      statement.setFetchSize(url.contains(":mysql:") ? Integer.MIN_VALUE : 2000);
      ResultSet row = statement.executeQuery("SELECT id, email, ssn FROM people, copies");
      long count = 0;
      for (; row.next(); count++) {
        expect(email(row.getInt(1)), row.getString(2));
        expect(ssn(row.getInt(1)), row.getString(3));
      }
      return count;
    }
  }

  static void expect(Object wanted, Object found) {
    if (!wanted.equals(found)) {
      throw new AssertionError("expected " + wanted + " but found " + found);
    }
  }
}
