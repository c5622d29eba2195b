package io.formlock.console;

import io.formlock.cli.ConsoleServer;
import io.formlock.console.config.ConsoleSettings;
import io.formlock.console.config.Workspace;
import io.formlock.console.demo.Demo;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** The Spring application. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(ConsoleSettings.class)
class ConsoleApplication {
  @Bean
  Workspace workspace(ConsoleServer.Launch launch, ConsoleSettings settings)
      throws IOException, SQLException {
    Path policy = launch.policy();
    return policy == null ? Demo.create() : Workspace.of(policy, launch, settings);
  }
}
