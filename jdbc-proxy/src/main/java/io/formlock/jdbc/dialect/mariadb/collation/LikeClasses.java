package io.formlock.jdbc.dialect.mariadb.collation;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The characters that MariaDB's {@code LIKE} takes for one another. Equal weights are not enough: a
 * character whose weight is calculated, and not listed in the collation, matches only itself.
 */
public final class LikeClasses {
  /** The first character of a weight may match only itself. The second then stands for the rest. */
  private static final int ROUNDS = 2;

  private final int[] firsts;

  /**
   * Asks the database.
   *
   * @param text SQL that gives one parameter the collation
   * @param equals groups of characters that have the same weight
   */
  public LikeClasses(Connection connection, String text, Collection<List<Integer>> equals)
      throws SQLException {
    List<List<Integer>> open = equals.stream().filter(group -> group.size() > 1).toList();
    int last = open.stream().flatMap(List::stream).max(Integer::compare).orElse(0);
    firsts = IntStream.rangeClosed(0, last).toArray();
    for (int round = 0; round < ROUNDS && !open.isEmpty(); round++) {
      String matches = ask(connection, text, open);
      List<List<Integer>> left = new ArrayList<>();
      int next = 0;
      for (List<Integer> group : open) {
        List<Integer> others = new ArrayList<>();
        for (int c : group.subList(1, group.size())) {
          if (matches.charAt(next++) == '1') {
            firsts[c] = group.get(0);
          } else {
            others.add(c);
          }
        }
        if (others.size() > 1) {
          left.add(others);
        }
      }
      open = left;
    }
  }

  /** A digit for each character after the first of its group: 1 if it matches the first. */
  private static String ask(Connection connection, String text, List<List<Integer>> groups)
      throws SQLException {
    StringJoiner tests = new StringJoiner(",", "SELECT CONCAT(", ")");
    for (List<Integer> group : groups) {
      String first = text.replace("?", literal(Character.toString(group.get(0))));
      for (int c : group.subList(1, group.size())) {
        String escape = "%_\\".indexOf(c) < 0 ? "" : "\\";
        tests.add(first + " LIKE " + literal(escape + Character.toString(c)));
      }
    }
    try (Statement statement = connection.createStatement();
        ResultSet answer = statement.executeQuery(tests.toString())) {
      answer.next();
      return answer.getString(1);
    }
  }

  private static String literal(String text) {
    return "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'";
  }

  /** The character that stands for all that match this one. */
  public int first(int c) {
    return c < firsts.length ? firsts[c] : c;
  }
}
