package io.formlock.frameworks;

import static io.formlock.frameworks.Shop.ADA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import io.formlock.Formlock;
import io.formlock.testing.Engine;
import io.formlock.testing.TestPolicy;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.json.JsonParserFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** The starter's properties, health indicator and metrics. */
class StarterTest {
  private static final Path ROOT = Path.of(System.getProperty("formlock.root"));
  private static final String POLICY = "formlock.policy=" + Site.POLICY.path();
  private static final String SORTED = "SELECT name FROM customers ORDER BY name";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          formlock.enabled=true              | no policy found
          formlock.policy=classpath:typo.yml | classpath:typo.yml does not exist
          formlock.computed=maybe            | must be allow or refuse
          formlock.polcy=formlock.yaml       | there is no property formlock.polcy
          formlock.passphrase=secret         | a passphrase comes only from the environment
          """)
  void aFaultInTheSetUpStopsTheStart(String property, String message) {
    assertThatThrownBy(() -> Boot.start(property)).hasStackTraceContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          formlock.computed=refuse          | ORDER BY needs its plaintext
          formlock.computed.max-rows=2      | formlock.computed.maxRows
          formlock.computed.maxRows=2       | formlock.computed.maxRows
          formlock.computed.max-memory=10   | formlock.computed.maxMemory
          """)
  void settingsReachTheDriverAndARefusalKeepsItsMessage(String property, String message) {
    try (var boot = Boot.start(POLICY, Shop.SCRIPTS, property)) {
      JdbcTemplate jdbc = boot.getBean(JdbcTemplate.class);
      assertThatThrownBy(
              () ->
                  boot.getBean(TransactionTemplate.class)
                      .execute(status -> jdbc.queryForList(SORTED)))
          .rootCause()
          .hasMessageContaining(message);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "MARIADB"})
  void aPolicysPathMayHoldAnything(Engine engine, @TempDir Path temporary) throws Exception {
    Path folder = Files.createDirectory(temporary.resolve("R&D + 100% b=c?"));
    for (String file : List.of("formlock.yaml", "formlock.keyring")) {
      Files.copy(Site.POLICY.path().resolveSibling(file), folder.resolve(file));
    }
    try (Site site = new Site(engine);
        var boot =
            Boot.start(
                "formlock.policy=file:" + folder.resolve("formlock.yaml"),
                "spring.datasource.url=" + site.url(),
                Shop.SCRIPTS)) {
      String stored = boot.getBean(Formlock.class).field("email").encrypt(ADA);
      assertThat(site.database().query("SELECT email FROM customers")).contains(List.of(stored));
    }
  }

  @Test
  void aBadEditDegradesHealthAndThePoolStillFills() throws Exception {
    String yaml = Files.readString(Site.POLICY.path());
    TestPolicy policy = TestPolicy.of(yaml);
    try (Site site = new Site(Engine.H2);
        var boot =
            Boot.start(
                "formlock.policy=" + policy.path(),
                "spring.datasource.url=" + site.url(),
                Shop.SCRIPTS,
                "management.endpoints.jmx.exposure.include=health",
                "spring.jmx.enabled=true")) {
      policy.rewrite(yaml.replace("fields", "feilds"));
      boot.getBean(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
      assertThat(boot.getBean(JdbcTemplate.class).queryForList("SELECT email FROM customers"))
          .anyMatch(row -> row.containsValue(ADA));
      assertThat(health(boot)).startsWith("DEGRADED").contains("did you mean 'fields'?");
      assertThat(
              new SpelExpressionParser()
                  .parseExpression("health().status.code")
                  .getValue(boot.getBean("healthEndpoint")))
          .isEqualTo("UP");
      policy.rewrite(yaml);
      assertThat(health(boot)).startsWith("UP");
    }
  }

  @Test
  void healthIsDownWhileAColumnHoldsPlaintext() throws Exception {
    try (Site site = new Site(Engine.H2);
        var boot =
            Boot.start(
                POLICY,
                "spring.datasource.url=" + site.url(),
                "management.endpoints.jmx.exposure.include=health",
                "spring.jmx.enabled=true")) {
      assertThat(health(boot)).startsWith("UP");
      Shop.create(site.url());
      Thread.sleep(1_100); // The driver's lease on the catalog.
      assertThat(health(boot))
          .startsWith("DOWN")
          .contains("dataSource", "formlock migrate")
          .doesNotContain("Quill");
    }
    try (var boot = Boot.start(POLICY, "management.health.formlock.enabled=false")) {
      assertThat(boot.containsBean("formlockHealthIndicator")).isFalse();
    }
  }

  @Test
  void everyMeterCountsAndIsInTheManual() throws Exception {
    try (var boot = Boot.start(POLICY, Shop.SCRIPTS)) {
      JdbcTemplate jdbc = boot.getBean(JdbcTemplate.class);
      Map<String, Double> before = meters(boot);
      for (int i = 0; i < 2; i++) {
        jdbc.queryForList("SELECT name FROM customers WHERE email = ?", ADA);
      }
      jdbc.queryForList(SORTED);
      assertThatThrownBy(() -> jdbc.update("UPDATE customers SET tier = email"))
          .hasStackTraceContaining("Formlock");

      Map<String, Double> rise = meters(boot);
      rise.replaceAll((name, count) -> count - before.get(name));
      assertThat(rise)
          .containsEntry("formlock.values encrypt", 2.0)
          .containsEntry("formlock.values decrypt", 5.0)
          .containsEntry("formlock.computed.rows", 3.0)
          .containsEntry("formlock.refusals", 1.0)
          .containsKeys("formlock.plan.cache hit", "formlock.plan.cache miss")
          .allSatisfy((name, count) -> assertThat(count).as(name).isPositive());
      assertThat(rise.keySet()).allSatisfy(name -> assertThat(manual()).contains(name.split(" ")));
    }
  }

  @Test
  void theMetadataTheManualAndTheStarterKnowTheSameProperties() throws Exception {
    String metadata =
        Files.readString(
            ROOT.resolve(
                "integrations/spring-boot/src/main/resources/META-INF/spring-configuration-metadata.json"));
    List<String> names =
        JsonParserFactory.getJsonParser().parseMap(metadata).get("properties")
                instanceof List<?> properties
            ? properties.stream().map(each -> ((Map<?, ?>) each).get("name").toString()).toList()
            : List.of();
    assertThat(names).allSatisfy(name -> assertThat(manual()).contains("`" + name + "`"));
    String known =
        catchThrowable(() -> Boot.start("formlock.unknown=1"))
            .getMessage()
            .replaceAll("(?s).*\\[(formlock.*?)].*", "$1");
    assertThat(names)
        .filteredOn(name -> name.startsWith("formlock."))
        .containsExactlyInAnyOrder(known.split(", "));
  }

  /** The manual's way through for migrations that add rows before the schema is complete. */
  @Test
  void onlyTheMigrationMayUseAPartialSchema() throws Exception {
    try (Site site = new Site(Engine.POSTGRESQL)) {
      String snippet =
          manual().replaceAll("(?s).*?```properties\n([^`]*partialSchema[^`]*)```.*", "$1");
      String properties =
          snippet
              .replace("jdbc:postgresql://localhost/shop", site.url())
              .replace(
                  "jdbc:formlock:postgresql://localhost/shop?",
                  site.url().replace("jdbc:", "jdbc:formlock:") + "&");
      try (var boot =
          Boot.start(
              POLICY,
              "spring.flyway.enabled=true",
              "spring.flyway.locations=db/partial",
              properties)) {
        JdbcTemplate jdbc = boot.getBean(JdbcTemplate.class);
        assertThat(jdbc.queryForObject(SORTED, String.class)).isEqualTo("Ada Quill");
        jdbc.execute("ALTER TABLE customers DROP COLUMN born");
        assertThatThrownBy(() -> jdbc.update("INSERT INTO customers (id) VALUES (2)"))
            .hasStackTraceContaining("partialSchema");
      }
      site.assertSawNoPlaintext();
    }
  }

  private static String manual() throws IOException {
    return Files.readString(ROOT.resolve("docs/spring-boot.md"));
  }

  /** By an expression, since the types of Boot 3 and 4 are in different packages. */
  private static String health(ApplicationContext boot) {
    return new SpelExpressionParser()
        .parseExpression(
            "healthForPath('formlock').status.code + healthForPath('formlock').details.toString()")
        .getValue(boot.getBean("healthEndpoint"), String.class);
  }

  private static Map<String, Double> meters(ApplicationContext boot) {
    return boot.getBean(MeterRegistry.class).getMeters().stream()
        .filter(meter -> meter.getId().getName().startsWith("formlock."))
        .collect(
            Collectors.toMap(
                meter ->
                    meter.getId().getName()
                        + meter.getId().getTags().stream()
                            .map(tag -> " " + tag.getValue())
                            .collect(Collectors.joining()),
                meter -> ((FunctionCounter) meter).count()));
  }
}
