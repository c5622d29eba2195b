package io.formlock.spring;

import io.formlock.jdbc.FormlockConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * A health indicator that is down while any of the policy's columns cannot be used. Under the last
 * good policy it is only degraded: an application that was restarted for that would not come back.
 */
@ConditionalOnExpression(
    "${management.health.formlock.enabled:${management.health.defaults.enabled:true}}")
@Import({HealthConfiguration.Boot3.class, HealthConfiguration.Boot4.class})
final class HealthConfiguration {
  private HealthConfiguration() {}

  /** What is wrong, for each DataSource bean that has any problem. */
  private static final class Report {
    private final Map<String, List<String>> problems = new TreeMap<>();
    private boolean down;

    Report(ListableBeanFactory beans, Protector protector) {
      for (String name : beans.getBeanNamesForType(DataSource.class, false, true)) {
        // A routing data source may have no target outside a request.
        DataSource source = beans.getBean(name, DataSource.class);
        if (!protector.excludes(name) && !Protector.isRouter(source)) {
          problems.put(name, probe(source));
        }
      }
      problems.values().removeIf(List::isEmpty);
    }

    private List<String> probe(DataSource source) {
      try (Connection connection = source.getConnection()) {
        if (!connection.isWrapperFor(FormlockConnection.class)) {
          return List.of();
        }
        FormlockConnection formlock = connection.unwrap(FormlockConnection.class);
        // Asked before and after, since the files may be edited in between.
        List<String> harmless = new ArrayList<>(formlock.reloadProblem().stream().toList());
        List<String> found = formlock.problems();
        formlock.reloadProblem().ifPresent(harmless::add);
        down |= !harmless.containsAll(found);
        return found;
      } catch (SQLException e) {
        down = true;
        return List.of(e.toString());
      }
    }

    /** Boot leaves a status that it does not know out of the application's overall health. */
    String status() {
      if (down) {
        return "DOWN";
      }
      return problems.isEmpty() ? "UP" : "DEGRADED";
    }
  }

  @ConditionalOnClass(org.springframework.boot.actuate.health.HealthIndicator.class)
  static class Boot3 {
    @Bean
    org.springframework.boot.actuate.health.HealthIndicator formlockHealthIndicator(
        ListableBeanFactory beans, Protector protector) {
      return () -> {
        Report report = new Report(beans, protector);
        return org.springframework.boot.actuate.health.Health.status(report.status())
            .withDetails(report.problems)
            .build();
      };
    }
  }

  @ConditionalOnClass(HealthIndicator.class)
  static class Boot4 {
    @Bean
    HealthIndicator formlockHealthIndicator(ListableBeanFactory beans, Protector protector) {
      return () -> {
        Report report = new Report(beans, protector);
        return Health.status(report.status()).withDetails(report.problems).build();
      };
    }
  }
}
