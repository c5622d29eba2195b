package io.formlock.compute;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.compute.Pair.Outcome;
import io.formlock.compute.Pair.Verdict;
import io.formlock.conformance.Action;
import io.formlock.conformance.Script;
import io.formlock.conformance.Seen;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The allow-list and each kind of computed statement, against every database and usual collation.
 *
 * <p>The system properties {@code compute.nested} (random nestings of the operators for each
 * database), {@code compute.seed} and {@code compute.databases} choose a longer run. Every answer
 * that was not the same is listed in {@code target/compute}.
 */
class AnswersTest {
  private static final int NESTED = Integer.getInteger("compute.nested", 100);
  private static final Pattern HOLE = Pattern.compile("\\$([tind])");
  private static final Map<String, List<String>> COLUMNS =
      Map.of(
          "t", List.of("name", "email", "code"),
          "i", List.of("points", "account"),
          "n", List.of("salary", "points", "account"),
          "d", List.of("born", "seen"));
  private static final Map<String, String> HEADINGS =
      Map.of("t", "text", "i", "integer", "n", "integer|number", "d", "date");

  /**
   * Types that JDBC reads alike, and between which a computed column's metadata need not choose.
   */
  private static final Map<Integer, Integer> ALIKE =
      Map.of(
          Types.LONGVARCHAR,
          Types.VARCHAR,
          Types.CHAR,
          Types.VARCHAR,
          Types.DECIMAL,
          Types.NUMERIC,
          Types.FLOAT,
          Types.DOUBLE);

  private static final List<Line> OPERATORS = Line.read("operators.txt");
  private static final List<Line> STATEMENTS = Line.read("statements.txt");

  /**
   * Only the lines about text run on a database that differs from another by its collation alone.
   */
  private record Database(String name, Server server, String options) {
    Database(String name, Engine engine, String options) {
      this(name, engine.server(), options);
    }

    Engine engine() {
      return server.engine();
    }

    /** MySQL may refuse what MariaDB may. */
    boolean isAmong(String names) {
      return name.equals(names)
          || Pair.name(engine()).matches(names)
          || (server.isMySql() && "mysql".matches(names));
    }
  }

  private static final List<Database> DATABASES =
      List.of(
          new Database("h2", Engine.H2, ""),
          new Database("h2-ignorecase", Engine.H2, ";IGNORECASE=TRUE"),
          new Database("pg", Engine.POSTGRESQL, "TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'"),
          new Database(
              "pg-icu",
              Engine.POSTGRESQL,
              "TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"),
          new Database(
              "pg-glibc",
              Engine.POSTGRESQL,
              "TEMPLATE template0 ENCODING 'UTF8' LOCALE 'en_US.UTF-8'"),
          new Database("maria", Engine.MARIADB, "CHARACTER SET utf8mb4"),
          new Database("maria-unicode", Engine.MARIADB, "COLLATE utf8mb4_unicode_ci"),
          new Database("maria_by_mysql_driver", Engine.MYSQL_DRIVER, "CHARACTER SET utf8mb4"),
          new Database("mysql", Server.MYSQL, "COLLATE utf8mb4_0900_ai_ci"),
          new Database(
              "mysql-as_cs", Server.MYSQL_BY_MARIADB_DRIVER, "COLLATE utf8mb4_0900_as_cs"));

  /**
   * A line of a list.
   *
   * @param refusedOn the engines that may refuse it, as a pattern
   */
  private record Line(String heading, String refusedOn, String sql) {
    static List<Line> read(String file) {
      List<Line> lines = new ArrayList<>();
      String heading = "";
      for (String line :
          Pair.resource(file).lines().filter(each -> each.matches("[^#].*")).toList()) {
        if (line.startsWith("[")) {
          heading = line.substring(1, line.length() - 1);
        } else if (line.startsWith("?")) {
          String[] parts = line.substring(1).split(" ", 2);
          lines.add(
              new Line(heading, parts[0].isEmpty() ? ".*" : parts[0].replace(',', '|'), parts[1]));
        } else {
          lines.add(new Line(heading, "", line));
        }
      }
      return lines;
    }
  }

  private final Set<String> neverRun = new TreeSet<>();
  private final List<String> faults = new ArrayList<>();

  @Test
  void areThePlainDatabases() throws Exception {
    String chosen = System.getProperty("compute.databases", ".*").replace(',', '|');
    Stream.concat(OPERATORS.stream(), STATEMENTS.stream())
        .forEach(line -> neverRun.add(line.sql()));
    for (Database database : DATABASES) {
      if (database.name().matches(chosen)) {
        try (Pair pair = new Pair(database.server(), database.options())) {
          new Run(database, pair).all();
        }
      }
    }
    assertThat(faults.stream().limit(20)).as("the first faults in target/compute").isEmpty();
    if (chosen.equals(".*")) {
      assertThat(neverRun).as("lines that no database takes").isEmpty();
    }
  }

  private final class Run {
    private final Database database;
    private final Pair pair;
    private final List<Line> valid = new ArrayList<>();
    private final List<String> report = new ArrayList<>();
    private final Random random = new Random(Long.getLong("compute.seed", 0));

    Run(Database database, Pair pair) {
      this.database = database;
      this.pair = pair;
    }

    void all() throws Exception {
      for (Line line : OPERATORS) {
        boolean wanted = !database.name().contains("-") || line.sql().contains("$t");
        if (wanted
            && !(line.heading().contains("without MariaDB")
                && Pair.name(database.engine()).equals("maria"))) {
          operator(line);
        }
      }
      for (Line line : STATEMENTS) {
        if (!database.name().contains("-") || !line.heading().matches("writes|windows")) {
          judge(line, line.sql(), statement(line));
        }
      }
      for (int i = 0; i < NESTED; i++) {
        String sql = nested(valid.get(random.nextInt(valid.size())), 1 + random.nextInt(2));
        judge(new Line("", ".*", ""), sql, values(sql));
      }
      Files.write(
          Files.createDirectories(Path.of("target", "compute")).resolve(database.name() + ".txt"),
          report);
    }

    private void operator(Line line) throws Exception {
      Set<String> spellings = new TreeSet<>();
      for (int i = 0; i < 3; i++) {
        int turn = i;
        spellings.add(
            HOLE.matcher(line.sql())
                .replaceAll(
                    hole -> {
                      List<String> columns = COLUMNS.get(hole.group(1));
                      return columns.get(turn % columns.size());
                    }));
      }
      for (String sql : spellings) {
        if (judge(line, sql, values(sql)) == Outcome.SAME) {
          valid.add(line);
        }
      }
    }

    /** Fills a line's holes with columns, or with other lines of the right type. */
    private String nested(Line line, int depth) {
      return HOLE.matcher(line.sql())
          .replaceAll(
              hole -> {
                List<String> columns = COLUMNS.get(hole.group(1));
                List<Line> fitting =
                    valid.stream()
                        .filter(each -> each.heading().matches(HEADINGS.get(hole.group(1))))
                        .toList();
                return depth == 0 || fitting.isEmpty()
                    ? columns.get(random.nextInt(columns.size()))
                    : Matcher.quoteReplacement(
                        "(" + nested(fitting.get(random.nextInt(fitting.size())), depth - 1) + ")");
              });
    }

    private Outcome judge(Line line, String sql, Action action) throws Exception {
      Verdict verdict = pair.judge(action);
      Outcome outcome = verdict.outcome();
      boolean allowed = outcome == Outcome.REFUSED && database.isAmong(line.refusedOn());
      String finding =
          "%s %s: %s: %s"
              .formatted(
                  allowed ? "allowed" : outcome,
                  database.name(),
                  sql,
                  verdict.detail().replace('\n', ' '));
      if (outcome != Outcome.INVALID) {
        neverRun.remove(line.sql());
      }
      if (outcome != Outcome.SAME) {
        report.add(finding);
      }
      if (outcome == Outcome.WRONG || (outcome == Outcome.REFUSED && !allowed)) {
        faults.add(finding);
      }
      return outcome;
    }
  }

  /** An expression's JDBC type, and its value in each row as an object and as text. */
  private static Action values(String expression) {
    return connection -> {
      try (Statement statement = connection.createStatement();
          ResultSet rows =
              statement.executeQuery("SELECT " + expression + " AS v FROM people ORDER BY id")) {
        List<Object> seen = new ArrayList<>();
        while (rows.next()) {
          seen.add(Seen.value(rows.getObject(1)) + " " + rows.getString(1));
        }
        int type = rows.getMetaData().getColumnType(1);
        seen.add(ALIKE.getOrDefault(type, type));
        return seen;
      }
    };
  }

  private static Action statement(Line line) {
    String[] parts = line.sql().split(" -- ", 2);
    String script =
        parts[0].replace("; SELECT", ";\nSELECT")
            + ";\n"
            + (parts.length > 1 ? "-- " + parts[1] + "\n" : "");
    return new Script(
        line.heading().matches("writes|kept")
            ? script + "SELECT * FROM people;\nSELECT * FROM orders;\nSELECT * FROM leads;"
            : script);
  }
}
