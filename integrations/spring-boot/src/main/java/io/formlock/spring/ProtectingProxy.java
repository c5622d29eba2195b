package io.formlock.spring;

import io.formlock.Formlock;
import io.formlock.jdbc.FormlockConnection;
import io.formlock.jdbc.FormlockDriver;
import io.formlock.jdbc.engine.Nesting;
import io.formlock.jdbc.error.Errors;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.ProxyFactory;

/**
 * Protects the connections of any DataSource, and keeps its class where that can be extended, so
 * that injection by type and pool metrics go on working.
 */
final class ProtectingProxy implements MethodInterceptor {
  private final FormlockProperties properties;
  private volatile @Nullable Formlock formlock;

  private ProtectingProxy(FormlockProperties properties) {
    this.properties = properties;
  }

  static DataSource of(DataSource source, FormlockProperties properties) {
    ProxyFactory factory = new ProxyFactory(source);
    factory.setProxyTargetClass(canIntercept(source.getClass()));
    factory.addAdvice(new ProtectingProxy(properties));
    return (DataSource) factory.getProxy();
  }

  private static boolean canIntercept(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !Modifier.isFinal(type.getModifiers())
        && Stream.of(type.getMethods())
            .filter(method -> method.getName().equals("getConnection"))
            .noneMatch(method -> Modifier.isFinal(method.getModifiers()));
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    Object proxy = ((ProxyMethodInvocation) call).getProxy();
    return switch (call.getMethod().getName()) {
      case "unwrap" -> {
        if (!((Class<?>) call.getArguments()[0]).isInstance(proxy)) {
          throw unprotected("unwrap");
        }
        yield proxy;
      }
      case "isWrapperFor" -> ((Class<?>) call.getArguments()[0]).isInstance(proxy);
      case "getXAConnection", "getPooledConnection", "createConnectionBuilder" ->
          throw unprotected(call.getMethod().getName());
      // Boot copies these into a new data source when a migration has a user of its own.
      case "getUrl", "getURL", "getJdbcUrl" ->
          call.proceed() instanceof String url ? properties.formlockUrl(url) : null;
      case "getDriverClassName" -> FormlockDriver.class.getName();
      case "getDriver" -> new FormlockDriver();
      default -> {
        Object result = call.proceed();
        yield result instanceof Connection connection ? protect(connection) : result;
      }
    };
  }

  /** A connection is protected already if it comes by way of another bean, or a Formlock URL. */
  private Connection protect(Connection connection) throws SQLException {
    try {
      if (Nesting.isProtected(connection)) {
        return connection;
      }
      Formlock opened = formlock;
      if (opened == null) {
        opened = properties.open();
        formlock = opened;
      }
      return FormlockConnection.wrap(connection, opened, properties.settings());
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  private static SQLException unprotected(String method) {
    return Errors.refused(
        method + " would give unprotected connections",
        "Use getConnection, or name the bean under formlock.exclude.");
  }
}
