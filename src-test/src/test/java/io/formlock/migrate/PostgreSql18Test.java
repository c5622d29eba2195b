package io.formlock.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.MigrationOptions;
import io.formlock.operations.migrate.Progress;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema that only PostgreSQL 18 can have gives the same answers after it is encrypted. */
class PostgreSql18Test {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            name: {format: text, columns: [stays.guest]}
          """);

  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM stays ORDER BY guest, id",
          "SELECT id, upper(guest), lower(guest) FROM stays ORDER BY id",
          "SELECT id FROM stays WHERE guest ILIKE 'straße%' OR upper(guest) = 'ÉMILE ZOLA' ORDER BY id",
          "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint"
              + " WHERE conrelid::regclass::text IN ('stays', 'meals') ORDER BY 1");

  @ParameterizedTest
  @ValueSource(strings = {"C", "C.UTF-8", "PG_UNICODE_FAST"})
  void migratesUnderTheBuiltInProvider(String locale) throws SQLException {
    String options = "TEMPLATE template0 LOCALE_PROVIDER builtin BUILTIN_LOCALE '" + locale + "'";
    try (TestDatabase database = Server.POSTGRESQL_18.create(options);
        Connection direct = database.connect()) {
      database.execute(
          """
          CREATE TABLE stays (id INT UNIQUE, twice INT GENERATED ALWAYS AS (id * 2) VIRTUAL,
            guest TEXT CONSTRAINT named NOT NULL, room int4range, during daterange,
            PRIMARY KEY (room, during WITHOUT OVERLAPS), CHECK (id > 100) NOT ENFORCED);
          CREATE TABLE meals (stay INT REFERENCES stays (id) NOT ENFORCED, room int4range, day daterange,
            FOREIGN KEY (room, PERIOD day) REFERENCES stays (room, PERIOD during));
          INSERT INTO stays (id, guest, room, during) VALUES
            (1, 'émile Zola', '[1,2)', '[2020-01-01,2020-02-01)'),
            (2, 'Straße Meier', '[1,2)', '[2020-02-01,2020-03-01)'),
            (3, 'ada Quill', '[2,3)', '[2020-01-01,2020-02-01)');
          INSERT INTO meals VALUES (99, '[1,2)', '[2020-01-30,2020-02-02)')
          """);
      List<Object> before = answers(direct);
      Migration.plan(direct, POLICY.formlock(), MigrationOptions.DEFAULT).run(Progress.NONE);
      assertThat(database.query("SELECT guest FROM stays").toString()).doesNotContain("Quill");
      try (Connection through = database.connect(POLICY)) {
        assertThat(answers(through)).isEqualTo(before);
      }
    }
  }

  private static List<Object> answers(Connection connection) throws SQLException {
    List<Object> answers = new ArrayList<>();
    for (String sql : QUERIES) {
      answers.add(TestDatabase.query(connection, sql));
    }
    return answers;
  }
}
