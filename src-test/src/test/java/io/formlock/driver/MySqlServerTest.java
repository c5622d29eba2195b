package io.formlock.driver;

import io.formlock.conformance.Script;
import io.formlock.conformance.Seen;
import io.formlock.conformance.Tier;
import io.formlock.conformance.Twins;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestPolicy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A MySQL server is told from MariaDB through either connector, and gets its own rules. */
class MySqlServerTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            whole: {format: timestamp, scale: 0, columns: [things.whole]}
            fine: {format: timestamp, scale: 6, columns: [things.fine]}
            born: {format: date, columns: [things.born]}
            price: {format: decimal, min: -99999, max: 99999, scale: 2, columns: [things.price]}
            amount: {format: integer, min: -3000000, max: 3000000, columns: [things.amount]}
          """);
  private static final String TABLE =
      "CREATE TABLE things (id INT PRIMARY KEY, whole DATETIME, fine DATETIME(6), born DATE,"
          + " price DECIMAL(8, 2), amount INT);";
  private static final String ROW = "INSERT INTO things (id, amount) VALUES (1, 7);";

  private static final List<String> TIMES =
      List.of(
          "2020-01-31 10:00:00.7",
          "2020-01-31 10:00:00.4",
          "1999-12-31 23:59:59.5",
          "2020-01-31 10:00:00.4999996",
          "2020-01-31 10:00:00.1234567");
  private static final List<String> NUMBERS = List.of("2.5", "-2.5", "3.5", "0.125", "1.005");

  static Stream<Server> servers() {
    return Stream.of(Server.MYSQL, Server.MYSQL_BY_MARIADB_DRIVER);
  }

  static Stream<Arguments> modes() {
    return Stream.concat(
        servers()
            .flatMap(
                server ->
                    Stream.of("", "TIME_TRUNCATE_FRACTIONAL")
                        .map(mode -> Arguments.of(server, mode))),
        Stream.of("", "TIME_ROUND_FRACTIONAL")
            .map(mode -> Arguments.of(Engine.MARIADB.server(), mode)));
  }

  @ParameterizedTest
  @MethodSource("modes")
  void valuesAreRoundedAsTheServerRoundsThem(Server server, String mode) throws Exception {
    try (Twins twins = new Twins(server, POLICY, TABLE, ROW)) {
      for (String column : List.of("whole", "fine", "born", "price", "amount")) {
        twins.check(
            Tier.NATIVE,
            connection -> {
              new Script("SET sql_mode = '" + mode + "';").on(connection);
              List<Object> seen = new ArrayList<>();
              for (Object value :
                  column.matches("price|amount") ? numbers() : times(server, mode)) {
                seen.add(store(connection, column, value));
              }
              return seen;
            });
      }
    }
  }

  /** SQL text to stand in a statement, as against a parameter's value. */
  private record Literal(String sql) {}

  /** MySQL's connector drops nanoseconds itself, by the mode that it found when it connected. */
  private static List<Object> times(Server server, String mode) {
    boolean nanos = server.engine() != Engine.MYSQL_DRIVER || mode.isEmpty();
    return TIMES.stream()
        .filter(time -> nanos || Timestamp.valueOf(time).getNanos() % 1000 == 0)
        .<Object>flatMap(
            time ->
                Stream.of(
                    new Literal("'" + time + "'"),
                    time,
                    Timestamp.valueOf(time),
                    LocalDateTime.parse(time.replace(' ', 'T'))))
        .toList();
  }

  private static List<Object> numbers() {
    return NUMBERS.stream()
        .<Object>flatMap(
            number ->
                Stream.of(
                    new Literal(number), number, new BigDecimal(number), Double.valueOf(number)))
        .toList();
  }

  private static Object store(Connection connection, String column, Object value) throws Exception {
    String operand = column + " = " + (value instanceof Literal literal ? literal.sql() : "?");
    List<Object> seen = new ArrayList<>(List.of(value));
    for (String sql : List.of("UPDATE things SET ", "UPDATE things SET id = id WHERE ")) {
      try (PreparedStatement statement = connection.prepareStatement(sql + operand)) {
        if (!(value instanceof Literal)) {
          statement.setObject(1, value);
        }
        seen.add(statement.executeUpdate());
      }
    }
    seen.add(Seen.query(connection, "SELECT " + column + " FROM things"));
    return seen;
  }
}
