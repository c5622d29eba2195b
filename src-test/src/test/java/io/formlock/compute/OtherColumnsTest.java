package io.formlock.compute;

import io.formlock.conformance.Action;
import io.formlock.conformance.Script;
import io.formlock.conformance.Seen;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestPolicy;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Columns of every type pass through a computed statement as the database's driver gives them. */
class OtherColumnsTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          fields:
            name: {format: text, columns: [things.name]}
            seen: {format: timestamp, scale: 0, columns: [things.seen]}
          """);

  /** A column, a value for it, and how applications read it besides getObject and getString. */
  private record Sample(String type, String literal, Class<?>... readAs) {}

  private static final List<Sample> EVERYWHERE =
      List.of(
          new Sample("SMALLINT", "-7", Short.class, Integer.class),
          new Sample("BIGINT", "9007199254740993", Long.class),
          new Sample("DECIMAL(20, 8)", "0.00000012", BigDecimal.class),
          new Sample("REAL", "1.1", Float.class),
          new Sample("DOUBLE PRECISION", "1e20", Double.class),
          new Sample("BOOLEAN", "TRUE", Boolean.class),
          new Sample("CHAR(5)", "'ab'"),
          new Sample("TEXT", "'long text'"),
          new Sample("DATE", "'0900-03-01'", LocalDate.class),
          new Sample("DATE", "'2020-03-01'", LocalDate.class, java.sql.Date.class),
          new Sample("TIME", "'10:20:30'", LocalTime.class, java.sql.Time.class),
          new Sample(
              "TIMESTAMP NULL", "'2020-03-01 10:20:30'", LocalDateTime.class, Timestamp.class),
          new Sample("UUID", "'00112233-4455-4677-8899-aabbccddeeff'"));

  private static final Map<String, List<Sample>> VENDORS =
      Map.of(
          "h2",
          List.of(
              new Sample("TINYINT", "3", Byte.class),
              new Sample("CLOB", "'a clob'"),
              new Sample("BLOB", "X'4142'", byte[].class),
              new Sample("VARBINARY(9)", "X'4142'", byte[].class),
              new Sample("ENUM('z', 'a')", "'z'"),
              new Sample("INT ARRAY", "ARRAY[1, 2]"),
              new Sample("JSON", "JSON '{\"a\": 1}'", byte[].class),
              new Sample("UUID", "'00112233-4455-4677-8899-aabbccddeeff'", UUID.class),
              new Sample(
                  "TIMESTAMP WITH TIME ZONE",
                  "'2020-03-01 10:20:30+02'",
                  OffsetDateTime.class,
                  Instant.class,
                  Timestamp.class)),
          "pg",
          List.of(
              new Sample("BYTEA", "'\\x4142'", byte[].class),
              new Sample("JSONB", "'{\"a\": 1}'"),
              new Sample("INT[]", "'{1,2}'"),
              new Sample("INET", "'10.1.2.3'"),
              new Sample("INTERVAL", "'1 day'"),
              new Sample("NUMERIC", "'NaN'"),
              new Sample("DATE", "'infinity'", LocalDate.class),
              new Sample("UUID", "'00112233-4455-4677-8899-aabbccddeeff'", UUID.class),
              new Sample("TIMESTAMP", "'2020-03-01 10:20:30'", OffsetDateTime.class),
              new Sample(
                  "TIMESTAMPTZ",
                  "'2020-03-01 10:20:30+02'",
                  OffsetDateTime.class,
                  Timestamp.class)),
          "maria",
          List.of(
              new Sample("TINYINT", "3", Byte.class, Integer.class),
              new Sample("BIT(1)", "1", Boolean.class),
              new Sample("BIT(3)", "5"),
              new Sample("BIT(8)", "65", byte[].class),
              new Sample("INT(5) ZEROFILL", "42", Long.class),
              new Sample("DECIMAL(6, 2) ZEROFILL", "4.5", BigDecimal.class),
              new Sample("INT UNSIGNED", "4000000000", Long.class),
              new Sample("BIGINT UNSIGNED", "18446744073709551615", BigDecimal.class),
              new Sample("BINARY(2)", "X'4142'", byte[].class),
              new Sample("BLOB", "X'4142'", byte[].class),
              new Sample("ENUM('z', 'a')", "'z'"),
              new Sample("JSON", "'{\"a\": 1}'"),
              new Sample("YEAR", "2020", Integer.class),
              new Sample(
                  "DATETIME(6)",
                  "'2020-03-01 10:20:30.123456'",
                  LocalDateTime.class,
                  Timestamp.class)));

  static Stream<Server> servers() {
    return Stream.concat(
        Stream.of(Engine.values()).map(Engine::server),
        Stream.of(Server.MYSQL, Server.MYSQL_BY_MARIADB_DRIVER));
  }

  @ParameterizedTest
  @MethodSource("servers")
  void areReadAndDescribedAlike(Server server) throws Exception {
    Engine engine = server.engine();
    List<Sample> samples = new ArrayList<>(EVERYWHERE);
    samples.removeIf(sample -> server.isMySql() && sample.type().equals("UUID"));
    samples.addAll(VENDORS.get(Pair.name(engine)));
    StringBuilder columns = new StringBuilder();
    StringBuilder values = new StringBuilder();
    for (int i = 0; i < samples.size(); i++) {
      columns.append(", c").append(i).append(' ').append(samples.get(i).type());
      values.append(", ").append(samples.get(i).literal());
    }
    String time = Pair.name(engine).equals("maria") ? "DATETIME" : "TIMESTAMP";
    SoftAssertions softly = new SoftAssertions();
    try (Pair pair =
        new Pair(
            server,
            "",
            POLICY,
            """
            CREATE TABLE things (id INT PRIMARY KEY, name VARCHAR(40), seen %s%s);
            INSERT INTO things VALUES (1, 'Zoe', '2020-01-01 00:00:00'%s);
            INSERT INTO things (id, name, seen) VALUES (2, 'Bo', '2021-01-01 00:00:00');
            """
                .formatted(time, columns, values))) {
      BiConsumer<String, Pair.Verdict> check =
          (what, verdict) ->
              softly
                  .assertThat(verdict.outcome())
                  .as("%s: %s", what, verdict.detail())
                  .isEqualTo(Pair.Outcome.SAME);
      for (int i = 0; i < samples.size(); i++) {
        Sample sample = samples.get(i);
        check.accept(
            sample.type(),
            pair.judge(read("SELECT c" + i + " FROM things ORDER BY name", sample.readAs())));
        check.accept(
            sample.type() + " tested",
            pair.judge(
                new Script("SELECT id FROM things WHERE c" + i + " IS NULL OR name LIKE 'x%';")));
        if (!sample.literal().matches("'NaN'|'infinity'") && !sample.type().endsWith("ZEROFILL")) {
          check.accept(
              sample.type() + " sorted",
              pair.judge(new Script("SELECT id FROM things ORDER BY c" + i + ", name;")));
        }
      }
      List<Object> moments =
          new ArrayList<>(
              List.of(
                  Timestamp.valueOf("2020-06-01 00:00:00"),
                  LocalDateTime.of(2020, 6, 1, 0, 0),
                  LocalDate.of(2020, 6, 1)));
      if (!Pair.name(engine).equals("maria")) {
        moments.add(OffsetDateTime.parse("2020-12-31T23:00:00-02:00"));
      }
      if (engine == Engine.H2) {
        moments.add(Instant.parse("2020-06-01T00:00:00Z"));
      }
      check.accept(
          "a timestamp beside a date",
          pair.judge(select("CAST(seen AS DATE) < ?", Timestamp.valueOf("2020-01-01 00:00:01"))));
      check.accept("a float", pair.judge(select("CHAR_LENGTH(name) > ?", 2.5f)));
      for (Object moment : moments) {
        check.accept(moment.getClass().getName(), pair.judge(select("seen < ?", moment)));
      }
      check.accept(
          "labels",
          pair.judge(
              read(
                  "SELECT name, t.name AS n, UPPER(name), LEFT( name,1 ), TRIM(name), CONCAT(name, 'x'), seen FROM things t ORDER BY name")));
      check.accept("a batch", pair.judge(batch()));
    }
    softly.assertAll();
  }

  private static Action read(String sql, Class<?>... types) {
    return connection -> {
      try (Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery(sql)) {
        ResultSetMetaData about = rows.getMetaData();
        List<Object> seen = new ArrayList<>();
        for (int i = 1; i <= about.getColumnCount(); i++) {
          seen.addAll(
              List.of(
                  about.getColumnLabel(i), about.getColumnName(i), about.getColumnClassName(i)));
        }
        seen.addAll(
            List.of(
                about.getColumnType(1),
                about.getColumnTypeName(1),
                about.getPrecision(1),
                about.getScale(1),
                about.isNullable(1),
                about.getTableName(1)));
        while (rows.next()) {
          seen.addAll(
              Arrays.asList(
                  Seen.value(rows.getObject(1)),
                  rows.wasNull(),
                  rows.getString(about.getColumnLabel(1))));
          for (Class<?> type : types) {
            seen.add(Seen.value(type == byte[].class ? rows.getBytes(1) : rows.getObject(1, type)));
          }
        }
        return seen;
      }
    };
  }

  private static Action select(String condition, Object value) {
    return connection -> {
      try (PreparedStatement statement =
          connection.prepareStatement("SELECT id FROM things WHERE " + condition)) {
        statement.setObject(1, value);
        return Seen.rows(statement.executeQuery(), false);
      }
    };
  }

  private static Action batch() {
    return connection -> {
      try (PreparedStatement statement =
          connection.prepareStatement("UPDATE things SET name = ? WHERE name LIKE ?")) {
        for (String[] step : new String[][] {{"Bea", "Z%"}, {"Cy", "B%"}, {"Di", "Q%"}}) {
          statement.setString(1, step[0]);
          statement.setString(2, step[1]);
          statement.addBatch();
        }
        return List.of(
            Arrays.toString(statement.executeBatch()),
            Seen.query(connection, "SELECT name FROM things"));
      }
    };
  }
}
