package io.formlock.conformance;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Statements that each end a line with a semicolon, some followed by a line of parameters. */
public record Script(String text) implements Action {
  private static final String WITH = "-- with ";
  private static final Pattern TOKEN =
      Pattern.compile("(?:DATE )?'(?:''|[^'])*+'|NULL|ARRAY\\[|]|-?[0-9.]+");
  private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*\\)");
  private static final Pattern DDL =
      Pattern.compile("(?i)\\b(create|alter|drop|rename|truncate)\\b");

  private static final Pattern DEFINITIONS =
      Pattern.compile("(?im)\\A(CREATE (OR REPLACE )?(VIEW|FUNCTION|PROCEDURE)(?s:.*?);$\\R?)*");

  /** The statements at its start that create views and routines. */
  Script definitions() {
    return new Script(DEFINITIONS.matcher(text).results().findFirst().orElseThrow().group());
  }

  Script afterDefinitions() {
    return new Script(text.substring(definitions().text().length()));
  }

  /** Whether the databases must be made anew after it. */
  boolean changesSchema() {
    return DDL.matcher(text).find();
  }

  @Override
  public List<Object> on(Connection connection) throws Exception {
    List<Object> seen = new ArrayList<>();
    List<String> lines = text.lines().toList();
    StringBuilder pending = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      pending.append(lines.get(i)).append('\n');
      if (lines.get(i).endsWith(";")) {
        String sql = pending.substring(0, pending.length() - ";\n".length()).strip();
        boolean prepared = i + 1 < lines.size() && lines.get(i + 1).startsWith(WITH);
        seen.add(prepared ? prepared(connection, sql, lines.get(++i)) : plain(connection, sql));
        pending.setLength(0);
      }
    }
    if (!pending.toString().isBlank()) {
      throw new IllegalArgumentException("no semicolon ends " + pending);
    }
    return seen;
  }

  private static List<Object> plain(Connection connection, String sql) throws Exception {
    try (Statement statement = connection.createStatement()) {
      return results(statement, statement.execute(sql), sql);
    }
  }

  private static List<Object> prepared(Connection connection, String sql, String values)
      throws Exception {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, TOKEN.matcher(values).results().map(MatchResult::group).toList());
      return results(statement, statement.execute(), sql);
    }
  }

  private static void bind(PreparedStatement statement, List<String> tokens) throws SQLException {
    for (int next = 0, index = 1; next < tokens.size(); next++, index++) {
      String token = tokens.get(next);
      if (token.equals("ARRAY[")) {
        List<String> rest = tokens.subList(next + 1, tokens.size());
        Object[] elements = rest.subList(0, rest.indexOf("]")).stream().map(Script::text).toArray();
        statement.setArray(index, statement.getConnection().createArrayOf("varchar", elements));
        next += elements.length + 1;
      } else if (token.startsWith("DATE")) {
        statement.setDate(index, Date.valueOf(text(token)));
      } else if (token.equals("NULL") || token.startsWith("'")) {
        statement.setString(index, text(token));
      } else if (token.contains(".")) {
        statement.setBigDecimal(index, new BigDecimal(token));
      } else {
        statement.setLong(index, Long.parseLong(token));
      }
    }
  }

  private static String text(String token) {
    return token.equals("NULL")
        ? null
        : token.substring(token.indexOf('\'') + 1, token.length() - 1).replace("''", "'");
  }

  private static List<Object> results(Statement statement, boolean firstIsRows, String sql)
      throws Exception {
    List<Object> results = new ArrayList<>();
    boolean rows = firstIsRows;
    while (rows || statement.getUpdateCount() >= 0) {
      results.add(
          rows ? Seen.rows(statement.getResultSet(), isOrdered(sql)) : statement.getUpdateCount());
      rows = statement.getMoreResults();
    }
    return results;
  }

  /** Whether ORDER BY stands outside all parentheses. */
  private static boolean isOrdered(String sql) {
    String outer = PARENTHESES.matcher(sql).replaceAll("");
    return outer.equals(sql) ? sql.matches("(?is).*\\border\\s+by\\b.*") : isOrdered(outer);
  }
}
