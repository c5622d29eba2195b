package io.formlock.ledger;

import io.formlock.jdbc.FormlockDataSource;
import io.formlock.jdbc.dialect.Work;
import io.formlock.testing.TestPolicy;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** The sort of thing that applications put between Formlock and the database's driver. */
final class Beneath {
  private Beneath() {}

  /** Chooses the object that gets a call, by the method's name. */
  interface Router {
    Object target(String method) throws SQLException;
  }

  static <T> T wrapper(Class<T> type, Router router) {
    return type.cast(
        Proxy.newProxyInstance(
            Beneath.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return method.invoke(router.target(method.getName()), arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  /** Formlock above a DataSource that gives out these connections. */
  static DataSource lending(TestPolicy policy, Work<Connection> lender) throws SQLException {
    DataSource source =
        (DataSource)
            Proxy.newProxyInstance(
                Beneath.class.getClassLoader(),
                new Class<?>[] {DataSource.class},
                (proxy, method, arguments) -> lender.run());
    return FormlockDataSource.wrap(source, policy.formlock());
  }

  static void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
