package io.formlock.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.p6spy.engine.spy.P6DataSource;
import io.formlock.jdbc.FormlockDataSource;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However often Formlock lies in one chain, a value is encrypted once. */
class NestingTest {
  private static final TestPolicy POLICY =
      TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [people.ssn]}}");
  private static final String SSN = "219-44-1001";

  @ParameterizedTest
  @EnumSource
  void aUrlMayNameFormlockOnEitherSideOfP6Spy(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create()) {
      database.execute("CREATE TABLE people (ssn CHAR(11))");
      for (String chain :
          List.of("p6spy:formlock:", "formlock:p6spy:", "formlock:p6spy:formlock:")) {
        String url = database.protectedUrl(POLICY).replaceFirst("formlock:", chain);
        try (Connection connection = DriverManager.getConnection(url);
            Statement statement = connection.createStatement()) {
          statement.execute("INSERT INTO people VALUES ('" + SSN + "')");
          assertThat(statement.getUpdateCount()).isOne();
          statement.addBatch("INSERT INTO people VALUES ('" + SSN + "')");
          statement.addBatch("DELETE FROM people WHERE ssn LIKE '0%'");
          assertThat(statement.executeBatch()).containsExactly(1, 0);
          try (PreparedStatement add =
              connection.prepareStatement("INSERT INTO people VALUES (?)")) {
            add.setString(1, SSN);
            assertThat(add.executeUpdate()).isOne();
            add.addBatch();
            assertThat(add.executeBatch()).hasSize(1);
          }
          assertThat(TestDatabase.query(connection, "SELECT ssn FROM people"))
              .containsOnly(List.of(SSN));
        }
      }
      assertThat(database.query("SELECT ssn FROM people"))
          .hasSize(12)
          .containsOnly(List.of(POLICY.formlock().field("ssn").encrypt(SSN)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWrapperThatHidesUnwrapDoesNotHideFormlock(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Connection beneath = database.connect(POLICY)) {
      Connection opaque =
          proxy(
              Connection.class,
              (self, method, arguments) ->
                  switch (method.getName()) {
                    case "isWrapperFor" -> false;
                    case "unwrap" -> throw new SQLException("not a wrapper");
                    default -> method.invoke(beneath, arguments);
                  });
      DataSource spied = new P6DataSource(proxy(DataSource.class, (self, method, none) -> opaque));
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(FormlockDataSource.wrap(spied, POLICY.formlock())::getConnection)
          .withMessageContaining("would encrypt twice");
      assertThat(beneath.isClosed()).isTrue();
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(NestingTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
