package io.formlock.frameworks;

import static io.formlock.frameworks.Shop.ADA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.formlock.jdbc.FormlockConnection;
import io.formlock.jdbc.FormlockDataSource;
import io.formlock.testing.Engine;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import javax.sql.XADataSource;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** However an application comes by its connections, they are protected exactly once. */
class StarterDataSourcesTest {
  private static final String POLICY = "formlock.policy=" + Site.POLICY.path();
  private static final String FLYWAY =
      "spring.flyway.enabled=true\nspring.flyway.placeholders.address=nunez@example.org";
  private static final String LIQUIBASE = "spring.liquibase.enabled=true";

  static class StartedPool {
    @Bean
    HikariDataSource pool(@Value("${url}") String url) {
      HikariConfig config = new HikariConfig();
      config.setJdbcUrl(url);
      config.setMaximumPoolSize(2);
      return new HikariDataSource(config);
    }
  }

  static class Built {
    @Bean
    DataSource pool(@Value("${url}") String url) {
      return DataSourceBuilder.create().url(url.replace("jdbc:", "jdbc:formlock:")).build();
    }
  }

  static class WrappedByHand {
    @Bean
    DataSource wrapped(@Value("${url}") String url) throws SQLException {
      return FormlockDataSource.wrap(new DriverManagerDataSource(url), Site.POLICY.formlock());
    }
  }

  static class Routed {
    @Bean
    DataSource target(@Value("${url}") String url) {
      return new DriverManagerDataSource(url);
    }

    @Bean
    @Primary
    DataSource router(DataSource target) {
      AbstractRoutingDataSource router =
          new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
              return "only";
            }
          };
      router.setTargetDataSources(Map.of("only", target));
      return router;
    }
  }

  static class OwnFlyway {
    @Bean(initMethod = "migrate")
    Flyway flyway(@Value("${url}") String url) {
      return Flyway.configure()
          .dataSource(url, null, null)
          .placeholders(Map.of("address", "nunez@example.org"))
          .load();
    }
  }

  static Stream<Arguments> ways() {
    String plain = "spring.datasource.url=${url}";
    String formlock = "spring.datasource.url=${formlock-url}";
    String dbcp = "spring.datasource.type=org.apache.commons.dbcp2.BasicDataSource";
    String spy = "spring.datasource.driver-class-name=com.p6spy.engine.spy.P6SpyDriver";
    String spied = "spring.datasource.url=jdbc:p6spy:formlock:${bare-url}";
    return Stream.of(
        way(spied, spy, Shop.SCRIPTS),
        way(spied, spy, dbcp, Shop.SCRIPTS),
        way(spied, spy, "spring.flyway.user=postgres", FLYWAY),
        way(spied + "&" + POLICY, spy, "formlock.policy=missing.yaml", Shop.SCRIPTS),
        way("spring.datasource.url=jdbc:p6spy:${bare-url}", spy, Shop.SCRIPTS),
        way(plain, Shop.SCRIPTS),
        way(formlock, Shop.SCRIPTS),
        way(formlock, "spring.datasource.driver-class-name=org.postgresql.Driver", Shop.SCRIPTS),
        way(formlock + "&" + POLICY, "formlock.enabled=false", Shop.SCRIPTS),
        way(plain, "spring.main.lazy-initialization=true", Shop.SCRIPTS),
        way(plain, "spring.sql.init.username=postgres", Shop.SCRIPTS),
        way(plain, dbcp, Shop.SCRIPTS),
        way(formlock, dbcp, Shop.SCRIPTS),
        way(plain, dbcp, "spring.sql.init.username=postgres", Shop.SCRIPTS),
        way(plain, FLYWAY),
        way(plain, "spring.flyway.user=postgres", FLYWAY),
        way(plain, "spring.flyway.url=${url}", FLYWAY),
        way(formlock, "spring.flyway.url=${formlock-url}", FLYWAY),
        way(plain, LIQUIBASE),
        way(plain, "spring.liquibase.user=postgres", LIQUIBASE),
        way(plain, "spring.liquibase.url=${url}", LIQUIBASE),
        way(formlock, "spring.liquibase.url=${formlock-url}", LIQUIBASE),
        Arguments.of(List.of(StartedPool.class, Boot.Jdbc.class), List.of(Shop.SCRIPTS)),
        Arguments.of(List.of(Built.class, Boot.Jdbc.class), List.of(Shop.SCRIPTS)),
        Arguments.of(List.of(WrappedByHand.class, Boot.Jdbc.class), List.of(Shop.SCRIPTS)),
        Arguments.of(List.of(Routed.class, Boot.Jdbc.class), List.of(Shop.SCRIPTS)),
        Arguments.of(List.of(OwnFlyway.class, Boot.Jdbc.class), List.of(plain)));
  }

  private static Arguments way(String... properties) {
    return Arguments.of(List.of(Boot.Jdbc.class), List.of(properties));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void seedsAndReadsThroughFormlock(List<Class<?>> sources, List<String> properties)
      throws Exception {
    try (Site site = new Site(Engine.POSTGRESQL);
        var boot =
            Boot.start(
                sources,
                POLICY,
                "url=" + site.url(),
                "bare-url=" + site.url().substring("jdbc:".length()),
                "formlock-url=" + site.url().replace("jdbc:", "jdbc:formlock:"),
                String.join("\n", properties))) {
      assertThat(firstEmail(boot)).isEqualTo(ADA);
      assertThat(site.database().query("SELECT email FROM customers WHERE id = 1"))
          .containsExactly(List.of(Site.POLICY.formlock().field("email").encrypt(ADA)));
      site.assertSawNoPlaintext();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "spring.datasource.url=jdbc:formlock:h2:mem:embedded",
        "spring.datasource.type=org.springframework.jdbc.datasource.SimpleDriverDataSource"
      })
  void anEmbeddedDatabaseIsStillRecognised(String property) throws Exception {
    String scripts = Shop.SCRIPTS.replace("mode=always", "mode=embedded");
    try (var boot = Boot.start(POLICY, scripts, property);
        Connection connection = boot.getBean(DataSource.class).getConnection()) {
      assertThat(firstEmail(boot)).isEqualTo(ADA);
      assertThat(connection.isWrapperFor(FormlockConnection.class)).isTrue();
    }
  }

  @Test
  void aStartedPoolKeepsItsClassAndItsMetricsAndIsClosed() throws Exception {
    HikariDataSource pool;
    try (var boot =
        Boot.start(List.of(StartedPool.class, Boot.Jdbc.class), POLICY, "url=jdbc:h2:mem:")) {
      pool = boot.getBean(HikariDataSource.class);
      assertThat(boot.getBean(MeterRegistry.class).get("jdbc.connections.max").gauge().value())
          .isEqualTo(2);
    }
    assertThat(pool.isClosed()).isTrue();
  }

  static class Replicated {
    @Bean
    DataSource lazy(@Value("${url}") String url, @Value("${replica}") String replica) {
      LazyConnectionDataSourceProxy lazy =
          new LazyConnectionDataSourceProxy(new DriverManagerDataSource(url));
      lazy.setReadOnlyDataSource(new DriverManagerDataSource(replica));
      return lazy;
    }
  }

  @Test
  void aReadOnlyTransactionStillGoesToTheReplica() throws Exception {
    try (Site primary = new Site(Engine.H2);
        Site replica = new Site(Engine.H2);
        var boot =
            Boot.start(
                List.of(Replicated.class, Boot.Jdbc.class),
                POLICY,
                "url=" + primary.url(),
                "replica=" + replica.url())) {
      Shop.create(replica.protectedUrl(Site.POLICY));
      TransactionTemplate reading = boot.getBean(TransactionTemplate.class);
      reading.setReadOnly(true);
      assertThat(reading.<String>execute(status -> firstEmail(boot))).isEqualTo(ADA);
      replica.assertSawNoPlaintext();
    }
  }

  static class Several {
    @Bean
    @Primary
    DataSource shop() {
      JdbcDataSource source = new JdbcDataSource();
      source.setUrl("jdbc:h2:mem:");
      return source;
    }

    @Bean
    DataSource archive() {
      return shop();
    }
  }

  @Test
  void onlyAnExcludedBeanGivesPlainConnections() throws Exception {
    try (var boot =
            Boot.start(
                List.of(Several.class, Boot.Jdbc.class), POLICY, "formlock.exclude[0]=archive");
        Connection shop = boot.getBean("shop", DataSource.class).getConnection();
        Connection archive = boot.getBean("archive", DataSource.class).getConnection()) {
      assertThat(shop).isInstanceOf(FormlockConnection.class);
      assertThat(archive).isNotInstanceOf(FormlockConnection.class);
      assertThatThrownBy(boot.getBean("shop", XADataSource.class)::getXAConnection)
          .hasMessageContaining("would give unprotected connections");
      assertThatThrownBy(() -> boot.getBean("shop", DataSource.class).unwrap(JdbcDataSource.class))
          .hasMessageContaining("would give unprotected connections");
    }
  }

  private static String firstEmail(ApplicationContext boot) {
    return boot.getBean(JdbcTemplate.class)
        .queryForObject("SELECT email FROM customers WHERE id = 1", String.class);
  }
}
