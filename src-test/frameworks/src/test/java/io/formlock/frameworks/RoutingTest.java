package io.formlock.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.jdbc.FormlockDataSource;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** Spring's DataSources beneath Formlock choose the database that they would choose without it. */
class RoutingTest {
  private static final TestPolicy POLICY =
      TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [people.ssn]}}");

  @ParameterizedTest
  @EnumSource
  void aLazyConnectionIsRoutedByWhatHappensBeforeItsFirstStatement(Engine engine)
      throws SQLException {
    try (TestDatabase one = holding(engine, "219-44-1001");
        TestDatabase two = holding(engine, "219-44-1002");
        TestDatabase replica = holding(engine, "219-44-1003")) {
      AtomicReference<TestDatabase> tenant = new AtomicReference<>(one);
      AbstractRoutingDataSource routing =
          new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
              return tenant.get();
            }
          };
      routing.setTargetDataSources(Map.of(one, source(one), two, source(two)));
      routing.afterPropertiesSet();
      LazyConnectionDataSourceProxy lazy = new LazyConnectionDataSourceProxy(routing);
      lazy.setReadOnlyDataSource(source(replica));
      DataSource secure = FormlockDataSource.wrap(lazy, POLICY.formlock());

      for (TestDatabase wanted : List.of(two, replica, one, replica, two)) {
        try (Connection db = secure.getConnection();
            Connection direct = wanted.connect(POLICY)) {
          db.setAutoCommit(false);
          db.setReadOnly(wanted.equals(replica));
          tenant.set(wanted.equals(replica) ? one : wanted);
          assertThat(TestDatabase.query(db, "SELECT ssn FROM people"))
              .isEqualTo(TestDatabase.query(direct, "SELECT ssn FROM people"));
          db.commit();
        }
      }
    }
  }

  private static DataSource source(TestDatabase database) {
    return new DriverManagerDataSource(database.url());
  }

  private static TestDatabase holding(Engine engine, String ssn) throws SQLException {
    TestDatabase database = engine.create();
    try (Connection db = database.connect(POLICY);
        Statement sql = db.createStatement()) {
      sql.execute("CREATE TABLE people (ssn VARCHAR(11))");
      sql.execute("INSERT INTO people VALUES ('" + ssn + "')");
    }
    return database;
  }
}
