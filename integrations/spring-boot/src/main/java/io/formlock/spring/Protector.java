package io.formlock.spring;

import com.zaxxer.hikari.HikariDataSource;
import io.formlock.jdbc.FormlockDataSource;
import io.formlock.jdbc.FormlockDriver;
import io.formlock.jdbc.HikariRefusals;
import io.formlock.jdbc.engine.JdbcUrls;
import java.sql.SQLException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import liquibase.integration.spring.SpringLiquibase;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.Configuration;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.BeanInitializationException;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.Ordered;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ClassUtils;

/**
 * Protects every DataSource bean, and the data sources that Flyway and Liquibase keep to
 * themselves. It is ordered, so it comes before the decorators that tracing libraries add.
 */
final class Protector implements BeanPostProcessor, Ordered {
  private static final boolean HIKARI = isPresent("com.zaxxer.hikari.HikariDataSource");
  private static final boolean FLYWAY = isPresent("org.flywaydb.core.Flyway");
  private static final boolean LIQUIBASE =
      isPresent("liquibase.integration.spring.SpringLiquibase");
  private static final boolean SPRING_JDBC =
      isPresent("org.springframework.jdbc.datasource.DelegatingDataSource");

  private final FormlockProperties properties;

  /** What is protected already, or was excluded. */
  private final Set<Object> settled =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  Protector(FormlockProperties properties) {
    this.properties = properties;
  }

  private static boolean isPresent(String name) {
    return ClassUtils.isPresent(name, Protector.class.getClassLoader());
  }

  static boolean isRouter(DataSource source) {
    return SPRING_JDBC && source instanceof AbstractRoutingDataSource;
  }

  boolean excludes(String bean) {
    return properties.exclude().contains(bean);
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  /** A migration tool may run as soon as it is initialized. */
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (excludes(name)) {
      settled.add(bean);
    } else if (LIQUIBASE && bean instanceof SpringLiquibase liquibase) {
      if (liquibase.getDataSource() != null) {
        liquibase.setDataSource(protect(liquibase.getDataSource()));
      }
    } else if (FLYWAY && bean instanceof Flyway flyway) {
      Configuration old = flyway.getConfiguration();
      if (old.getDataSource() != null && !settled.contains(old.getDataSource())) {
        return Flyway.configure(old.getClassLoader())
            .configuration(old)
            .dataSource(protect(old.getDataSource()))
            .load();
      }
    }
    return bean;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    return bean instanceof DataSource source && !excludes(name) ? protect(source) : bean;
  }

  private DataSource protect(DataSource source) {
    if (settled.contains(source) || source instanceof FormlockDataSource) {
      return source;
    }
    boolean inPlace =
        (HIKARI && protectBeneathPool(source)) || (SPRING_JDBC && protectTargets(source));
    DataSource result = inPlace ? source : ProtectingProxy.of(withSettings(source), properties);
    settled.add(result);
    return result;
  }

  /** A data source that has a Formlock URL protects itself, but must learn of the properties. */
  private DataSource withSettings(DataSource source) {
    BeanWrapper bean = PropertyAccessorFactory.forBeanPropertyAccess(source);
    if (bean.isWritableProperty("url")
        && bean.isReadableProperty("url")
        && bean.getPropertyValue("url") instanceof String url
        && JdbcUrls.namesFormlock(url)) {
      bean.setPropertyValue("url", properties.withSettings(url));
    }
    return source;
  }

  /** Beneath the pool, a connection is set up once, and not each time that it is borrowed. */
  private boolean protectBeneathPool(DataSource source) {
    if (!(source instanceof HikariDataSource pool)
        || pool.getHikariPoolMXBean() != null
        || pool.getDataSource() != null
        || pool.getDataSourceClassName() != null
        || pool.getJdbcUrl() == null) {
      return false;
    }
    if (!JdbcUrls.namesFormlock(pool.getJdbcUrl())) {
      try {
        properties.open(); // Fails now, and not at the first request.
      } catch (SQLException e) {
        throw new BeanInitializationException(e.toString(), e);
      }
    }
    pool.setJdbcUrl(properties.formlockUrl(pool.getJdbcUrl()));
    pool.setDriverClassName(FormlockDriver.class.getName());
    if (pool.getExceptionOverrideClassName() == null && field(pool, "exceptionOverride") == null) {
      pool.setExceptionOverrideClassName(HikariRefusals.class.getName());
    }
    return true;
  }

  /** Above a lazy data source, Formlock would make it connect before it knows where to. */
  private boolean protectTargets(DataSource source) {
    if (!(source instanceof LazyConnectionDataSourceProxy
        || source instanceof TransactionAwareDataSourceProxy)) {
      return false;
    }
    for (String name : List.of("targetDataSource", "readOnlyDataSource")) {
      if (field(source, name) instanceof DataSource target) {
        new DirectFieldAccessor(source).setPropertyValue(name, protect(target));
      }
    }
    return true;
  }

  /** A field that has no getter, or that only some of Boot 3's libraries have. */
  private static @Nullable Object field(Object owner, String name) {
    DirectFieldAccessor fields = new DirectFieldAccessor(owner);
    return fields.isReadableProperty(name) ? fields.getPropertyValue(name) : null;
  }
}
