package io.formlock.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.compute.Pair.Outcome;
import io.formlock.compute.Pair.Verdict;
import io.formlock.conformance.Script;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A computed statement fails if, and only if, the plain database rejects it. */
class RejectedStatementsTest {
  /** Each line starts with the databases that reject it: h2, pg, maria and full (GROUP BY). */
  private static final String CASES =
      """
      h2 pg full       | SELECT email, max(name) FROM people GROUP BY city
      h2 pg full       | SELECT score, max(name) FROM people
      h2 pg full       | SELECT *, max(name) FROM people GROUP BY city
      h2 pg full       | SELECT left(name, 2), count(*) FROM people GROUP BY left(email, 1)
      pg full          | SELECT left(name, 2), count(*) FROM people WHERE id = 1 GROUP BY left(name, 1)
      pg full          | SELECT to_char(born, 'MM'), count(*) FROM people WHERE id = 1 GROUP BY to_char(born, 'YYYY')
      pg full          | SELECT email, max(name) FROM people WHERE id < 0 GROUP BY city
      h2 pg            | SELECT max(name) FROM people GROUP BY city ORDER BY email
      h2 pg maria full | SELECT max(name) FROM people GROUP BY city HAVING email LIKE 'a%'
      h2 pg full       | SELECT m FROM (SELECT email AS e, max(name) AS m FROM people GROUP BY city) d WHERE e > ''
      full             | SELECT email, max(name) FROM people GROUP BY id
                       | SELECT upper(left(name, 1)) AS u, count(*) AS n FROM people p GROUP BY upper(left(name, 1))
                       | SELECT left(name, 3) AS l, count(*) AS n FROM people WHERE id < 4 GROUP BY l ORDER BY 1
      h2 pg            | SELECT DISTINCT city FROM people ORDER BY name
      h2 pg            | SELECT DISTINCT name FROM people ORDER BY score
      h2 pg maria full | SELECT id FROM people WHERE max(name) > 'M'
      h2 pg maria full | SELECT max(min(name)) FROM people GROUP BY city
      h2 pg maria full | SELECT count(*) FROM people GROUP BY max(name)
      h2 pg maria full | SELECT id FROM people WHERE row_number() OVER (ORDER BY name) = 1
      h2 pg maria full | SELECT city FROM people GROUP BY city HAVING rank() OVER (ORDER BY max(name)) = 1
      h2 pg maria full | SELECT max(row_number() OVER (ORDER BY name)) FROM people
      h2 pg maria full | SELECT name FROM people ORDER BY name, 7
      h2 pg maria full | SELECT name, id FROM people WHERE name > 'A' UNION SELECT city FROM people
      pg               | SELECT id FROM people WHERE lower(points) = '15'
      pg               | SELECT id FROM people WHERE born LIKE '1984%'
      pg               | DELETE FROM people WHERE points LIKE '1%'
      pg               | SELECT id FROM people WHERE id < 0 AND name > 5
      h2 pg            | SELECT id FROM people WHERE born > 5
      pg               | SELECT id FROM people WHERE points > ?;\\n-- with '10'
                       | SELECT id FROM people WHERE points > ?;\\n-- with 10
      pg maria full    | SELECT TOP 1 name FROM people ORDER BY name
      maria full       | SELECT id FROM people ORDER BY name NULLS FIRST, id
      h2 pg            | SELECT name FROM people WHERE name > 'A' GROUP BY name FOR UPDATE
      """;

  @ParameterizedTest
  @EnumSource(Engine.class)
  void failAsOnThePlainDatabase(Engine engine) throws Exception {
    try (Pair pair = new Pair(engine, "")) {
      check(pair, Pair.name(engine));
      if (Pair.name(engine).equals("maria")) {
        pair.judge(new Script("SET sql_mode = 'ONLY_FULL_GROUP_BY';\n"));
        check(pair, "full");
      }
    }
  }

  private static void check(Pair pair, String database) throws Exception {
    SoftAssertions softly = new SoftAssertions();
    for (String line : CASES.lines().toList()) {
      String sql = line.substring(line.indexOf('|') + 1).strip().replace("\\n", "\n");
      boolean rejects = line.substring(0, line.indexOf('|')).contains(database);
      if (!rejects && sql.matches(".*(to_char|GROUP BY city|DISTINCT|FROM people$).*")) {
        continue; // The function is missing, or the database may answer with any of several rows.
      }
      Verdict verdict = pair.judge(new Script(sql.contains(";") ? sql : sql + ";"));
      softly
          .assertThat(verdict.outcome())
          .as("%s on %s: %s", sql, database, verdict)
          .isIn(rejects ? List.of(Outcome.INVALID) : List.of(Outcome.SAME, Outcome.REFUSED));
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void failWithoutThePrivilegeOnAColumn(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      String user = database.name();
      try (Connection owner = database.connect(Pair.POLICY)) {
        new Script(Pair.data(engine)).on(owner);
      }
      database.execute(
          "CREATE USER " + user,
          "GRANT SELECT ON formlock_ledger TO " + user,
          "GRANT SELECT (id, name) ON people TO " + user);
      if (engine == Engine.MARIADB) {
        database.execute("GRANT REFERENCES ON people TO " + user);
      }
      String url = database.protectedUrl(Pair.POLICY).replaceFirst("user=\\w+", "user=" + user);
      try (Connection limited = DriverManager.getConnection(url)) {
        assertThat(TestDatabase.query(limited, "SELECT id FROM people WHERE name LIKE 'Bri%'"))
            .containsExactly(List.of("2"));
        for (String sql :
            List.of(
                "SELECT id, score FROM people ORDER BY name",
                "SELECT id FROM people WHERE name LIKE 'Bri%' OR score IS NULL",
                "WITH d AS (SELECT id, score FROM people ORDER BY name) SELECT id FROM d",
                "SELECT id FROM people p WHERE EXISTS (SELECT score FROM people WHERE name > p.name)")) {
          assertThatThrownBy(() -> TestDatabase.query(limited, sql), "%s", sql)
              .hasMessageContaining("denied");
        }
      } finally {
        if (engine == Engine.POSTGRESQL) {
          database.execute("DROP OWNED BY " + user);
        }
        database.execute("DROP USER " + user);
      }
    }
  }

  @Test
  void showNoConstantAndSpoilNoTransaction() throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create();
        Connection through = database.connect(Pair.POLICY)) {
      new Script(Pair.data(Engine.POSTGRESQL)).on(through);
      through.setAutoCommit(false);
      database.traffic();
      // The mask of this array is no array, so the database fails on it.
      String sql =
          "SELECT id FROM people WHERE id = ANY (int4 '1' || _int4 '{2}') AND points < 731"
              + " AND name LIKE 'Bri%'";
      assertThat(TestDatabase.query(through, sql)).containsExactly(List.of("2"));
      assertThat(database.traffic()).contains("EXPLAIN").doesNotContain(" 731", "Bri%", "points <");
      assertThat(TestDatabase.query(through, sql.replace("731", "-99"))).isEmpty();
      assertThat(database.traffic()).contains("EXPLAIN");
      assertThat(TestDatabase.query(through, sql.replace("731", "99"))).hasSize(1);
      assertThat(database.traffic()).doesNotContain("EXPLAIN");
    }
  }
}
