package io.formlock.adoption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.keys.Workspace;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command opens an application's jdbc:mysql: URL with only the drivers of the archive. */
@Execution(CONCURRENT)
class MySqlUrlTest {
  private static final String TABLE = "CREATE TABLE people (ssn CHAR(11))";

  private static Workspace withoutConnectorJ(Path folder) throws Exception {
    Workspace work = new Workspace(folder);
    String all = work.environment.get("CLASSPATH");
    work.environment.put(
        "CLASSPATH",
        Stream.of(all.split(File.pathSeparator))
            .filter(entry -> !entry.contains("mysql-connector-j"))
            .collect(Collectors.joining(File.pathSeparator)));
    assertThat(work.environment.get("CLASSPATH")).isNotEqualTo(all);
    return work;
  }

  private static String url(TestDatabase database) {
    return database.url().substring(0, database.url().indexOf('?') + 1);
  }

  /** Each user is new, so the server has no cached password and demands TLS or its public key. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SSL  | serverTimezone=UTC&characterEncoding=UTF-8&useUnicode=true&zeroDateTimeBehavior=CONVERT_TO_NULL | people.ssn
          SSL  | sslMode=PREFERRED&connectionTimeZone=SERVER&rewriteBatchedStatements=true&useServerPrepStmts=true | people.ssn
          SSL  | useSSL=true&requireSSL=true&verifyServerCertificate=false | people.ssn
          NONE | useSSL=false&allowPublicKeyRetrieval=true&serverTimezone=Europe%2FParis | people.ssn
          SSL  | sslMode=DISABLED&allowPublicKeyRetrieval=true | Access denied
          NONE | sslMode=VERIFY_CA | certific
          NONE | verifyServerCertificate=true | certific
          """)
  void optionsKeepTheirMeaning(
      String required, String options, String printed, @TempDir Path folder) throws Exception {
    try (TestDatabase database = Server.MYSQL.create();
        TestUser user = new TestUser(database).grant("SELECT ON *")) {
      database.execute(
          TABLE,
          "ALTER USER %s@'127.0.0.1' IDENTIFIED WITH caching_sha2_password BY 'p@ss&word' REQUIRE %s"
              .formatted(user.name(), required));
      String url = url(database) + "user=" + user.name() + "&password=p%40ss%26word&" + options;
      assertThat(withoutConnectorJ(folder).run("formlock scan --url '" + url + "' || true"))
          .contains(printed);
    }
  }

  @Test
  void aServerThatOffersNoTlsIsUsedUnlessTlsIsRequired(@TempDir Path folder) throws Exception {
    try (TestDatabase database = Engine.MYSQL_DRIVER.create()) {
      database.execute(TABLE);
      Workspace work = withoutConnectorJ(folder);
      String scan = "formlock scan --url '" + url(database) + "user=root";
      assertThat(work.run("! " + scan + "&sslMode=REQUIRED'")).contains("ssl not enabled");
      assertThat(work.run(scan + "'")).contains("people.ssn");
    }
  }

  @Test
  void adoptsADatabase(@TempDir Path folder) throws Exception {
    try (TestDatabase database = Server.MYSQL.create()) {
      database.execute(TABLE, "INSERT INTO people VALUES ('219-44-1001')");
      Workspace work = withoutConnectorJ(folder);
      work.environment.put("FORMLOCK_PASSPHRASE", System.getenv("FORMLOCK_PASSPHRASE"));
      work.environment.put("URL", url(database) + "user=root");
      work.environment.put(
          "POLICY",
          TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [people.ssn]}}")
              .path()
              .toString());
      String printed =
          work.run(
              """
              for command in check 'migrate --yes' status; do
                formlock $command --policy "$POLICY" --url "$URL"
              done
              """);
      assertThat(printed).contains("Migrated").containsPattern("people.ssn +ssn +encrypted");
      assertThat(database.query("SELECT ssn FROM people")).doesNotContain(List.of("219-44-1001"));
    }
  }
}
