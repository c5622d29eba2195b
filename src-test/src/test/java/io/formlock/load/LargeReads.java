package io.formlock.load;

import static io.formlock.load.Workloads.expect;
import static io.formlock.testing.TestDatabase.query;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Computed statements that read more than the heap can hold. */
final class LargeReads {
  private static final int PEOPLE = 1000;
  private static final List<Integer> BY_EMAIL =
      IntStream.range(0, PEOPLE).boxed().sorted((a, b) -> email(a).compareTo(email(b))).toList();

  private LargeReads() {}

  /** Of one length, so that every collation orders them alike. */
  private static String email(int id) {
    return "person" + (1000 + id * 7919 % PEOPLE) + "@example.org";
  }

  private static void addPeople(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(Workloads.TABLE);
    }
    connection.setAutoCommit(false);
    try (PreparedStatement add =
        connection.prepareStatement("INSERT INTO people (id, email) VALUES (?, ?)")) {
      for (int id = 0; id < PEOPLE; id++) {
        add.setInt(1, id);
        add.setString(2, email(id));
        add.addBatch();
      }
      add.executeBatch();
    }
    connection.setAutoCommit(true);
  }

  /**
   * Reads pages of rows with a column of each long type. The first hundred rows are narrow, and the
   * rest have so many characters. Returns the number of pages.
   */
  static long wideRows(String url, int width) throws SQLException {
    String text = "repeat('x', CASE WHEN id < 100 THEN 1 ELSE " + width + " END)";
    String json = "concat('\"', " + text + ", '\"')";
    List<List<String>> types =
        url.contains(":postgresql:")
            ? List.of(
                List.of("text", text),
                List.of("bytea", text + "::bytea"),
                List.of("jsonb", json + "::jsonb"),
                List.of("text[]", "ARRAY[" + text + "]"))
            : url.contains(":h2:")
                ? List.of(
                    List.of("VARCHAR", text),
                    List.of("CLOB", text),
                    List.of("BLOB", "STRINGTOUTF8(" + text + ")"))
                : List.of(List.of("LONGTEXT", text), List.of("LONGBLOB", text));
    long pages = 0;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      addPeople(connection);
      for (List<String> type : types) {
        String table = "notes" + pages;
        statement.execute(
            "CREATE TABLE %s (id INT PRIMARY KEY, note %s)".formatted(table, type.get(0)));
        for (int from = 0; from < PEOPLE; from += 25) {
          statement.execute(
              "INSERT INTO %s SELECT id, %s FROM people WHERE id >= %d AND id < %d"
                  .formatted(table, type.get(1), from, from + 25));
        }
        String sql =
            "SELECT p.id, note FROM people p JOIN "
                + table
                + " n ON n.id = p.id WHERE p.id < ? ORDER BY email LIMIT 10 OFFSET ?";
        try (PreparedStatement page = connection.prepareStatement(sql)) {
          // The narrow rows come first, so that the driver expects a short read of such rows.
          for (int[] each : new int[][] {{100, 0}, {100, 0}, {PEOPLE, 0}, {PEOPLE, 900}}) {
            checkPage(page, each[0], each[1], width);
            pages++;
          }
        }
      }
    }
    return pages;
  }

  private static void checkPage(PreparedStatement page, int below, int offset, int width)
      throws SQLException {
    page.setInt(1, below);
    page.setInt(2, offset);
    List<Integer> ids = new ArrayList<>();
    try (ResultSet rows = page.executeQuery()) {
      boolean binary =
          rows.getMetaData().getColumnTypeName(2).matches("(?i).*(blob|binary|bytea).*");
      while (rows.next()) {
        ids.add(rows.getInt(1));
        String note = binary ? new String(rows.getBytes(2), UTF_8) : rows.getString(2);
        expect(rows.getInt(1) < 100 ? 1L : width, note.chars().filter(c -> c == 'x').count());
      }
    }
    expect(BY_EMAIL.stream().filter(id -> id < below).skip(offset).limit(10).toList(), ids);
  }

  /**
   * Has sixteen threads sort so many rows each, and then drops results without closing them.
   * Returns the number of rows that the threads read.
   */
  static long sortsAtOnce(String url, int rows) throws Exception {
    int copies = rows / PEOPLE;
    String sql = "SELECT id, email, concat(repeat('x', 300), n) FROM people, copies ORDER BY email";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      addPeople(connection);
      statement.execute("CREATE TABLE copies (n INT)");
      statement.execute("INSERT INTO copies VALUES (0)" + ", (0)".repeat(copies - 1));
      Callable<Integer> sort =
          () -> {
            try (Connection own = DriverManager.getConnection(url);
                Statement reading = own.createStatement()) {
              int count = 0;
              for (ResultSet row = reading.executeQuery(sql); row.next(); count++) {
                expect(email(BY_EMAIL.get(count / copies)), row.getString(2));
              }
              return count;
            }
          };
      ExecutorService threads = Executors.newCachedThreadPool();
      long read = 0;
      try {
        for (Future<Integer> each : threads.invokeAll(Collections.nCopies(16, sort))) {
          read += each.get();
        }
      } finally {
        threads.shutdownNow();
      }
      for (int dropped = 0; dropped < 4; dropped++) {
        expect(true, connection.createStatement().executeQuery(sql).next());
      }
      expect("0A000", stateAfterHoarding(connection, sql));
      List<byte[]> applicationsOwn = fillHeapBut(12 << 20);
      expect("0A000", stateAfterHoarding(connection, sql));
      applicationsOwn.clear();
      expect(1, query(connection, sql + " LIMIT 1").size());
      return read;
    }
  }

  private static List<byte[]> fillHeapBut(int bytes) {
    System.gc();
    Runtime heap = Runtime.getRuntime();
    long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
    List<byte[]> filling = new ArrayList<>();
    for (long left = free; left > bytes; left -= 10_000) {
      filling.add(new byte[10_000]);
    }
    return filling;
  }

  private static String stateAfterHoarding(Connection connection, String sql) throws SQLException {
    List<ResultSet> open = new ArrayList<>();
    try {
      while (true) {
        open.add(connection.createStatement().executeQuery(sql));
      }
    } catch (SQLException refusal) {
      return refusal.getSQLState();
    } finally {
      for (ResultSet rows : open) {
        rows.close();
      }
    }
  }
}
