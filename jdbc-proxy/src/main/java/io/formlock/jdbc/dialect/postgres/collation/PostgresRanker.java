package io.formlock.jdbc.dialect.postgres.collation;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Has PostgreSQL sort public strings.
 *
 * @param collate the COLLATE clause, after a space
 */
record PostgresRanker(Connection connection, String collate) implements LevelSurvey.Ranker {
  @Override
  public int[] rank(List<String> strings) throws SQLException {
    return forEach(strings, "pg_catalog.dense_rank() OVER (ORDER BY s" + collate + ")");
  }

  @Override
  public boolean[] between(int[] characters, int low, int high) throws SQLException {
    String test = "(s%1$s > pg_catalog.chr(%2$s) AND s%1$s < pg_catalog.chr(%3$s))";
    int[] answers =
        forEach(
            IntStream.of(characters).mapToObj(Character::toString).toList(),
            test.formatted(collate, low, high));
    boolean[] between = new boolean[answers.length];
    for (int i = 0; i < answers.length; i++) {
      between[i] = answers[i] == 1;
    }
    return between;
  }

  /** An expression's value for each string, which it calls {@code s}. */
  private int[] forEach(List<String> strings, String expression) throws SQLException {
    String sql =
        "SELECT pg_catalog.array_agg(r::int ORDER BY i) FROM (SELECT i, "
            + expression
            + " AS r FROM pg_catalog.unnest(?::text[]) WITH ORDINALITY AS t(s, i)) t";
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setArray(1, connection.createArrayOf("text", strings.toArray(String[]::new)));
      try (ResultSet answer = statement.executeQuery()) {
        answer.next();
        return Arrays.stream((Integer[]) answer.getArray(1).getArray())
            .mapToInt(Integer::intValue)
            .toArray();
      }
    }
  }
}
