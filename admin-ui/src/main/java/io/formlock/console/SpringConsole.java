package io.formlock.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.formlock.FormlockException;
import io.formlock.cli.ConsoleServer;
import io.formlock.console.config.Workspace;
import io.formlock.console.security.Accounts;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.NestedExceptionUtils;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Starts the console for the command. */
public final class SpringConsole implements ConsoleServer {
  @Override
  public Running start(Launch launch) {
    SpringApplication application = new SpringApplication(ConsoleApplication.class);
    application.addInitializers(
        context -> context.getBeanFactory().registerSingleton("launch", launch));
    try {
      return new Server(
          launch,
          application.run(
              // Named outright, so that no stray application.properties is ever read.
              "--spring.config.location=classpath:console-defaults.properties" + config(launch),
              "--server.address=" + launch.address(),
              "--server.port=" + launch.port()));
    } catch (RuntimeException e) {
      throw new FormlockException("the console cannot start: " + cause(e), e);
    }
  }

  private static String config(Launch launch) {
    Path file = launch.config();
    if (file == null) {
      return "";
    } else if (!Files.isRegularFile(file)) {
      throw new FormlockException("there is no file " + file);
    }
    return ",file:" + file.toAbsolutePath() + "[.yaml]";
  }

  private static String cause(RuntimeException failure) {
    String setting = "";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof PortInUseException taken) {
        return "port " + taken.getPort() + " is in use; choose another with --port";
      } else if (cause instanceof FormlockException) {
        return setting + cause.getMessage();
      } else if (cause instanceof UnboundConfigurationPropertiesException unknown) {
        return unknown.getUnboundProperties().stream()
            .map(property -> property.getName().toString())
            .collect(joining(", ", "unknown setting ", ""));
      } else if (cause instanceof MarkedYAMLException yaml) {
        // Its own message quotes the line, which may hold a password.
        return "the configuration is not YAML at line " + (yaml.getProblemMark().getLine() + 1);
      } else if (cause instanceof BindException bind) {
        setting = bind.getName() + ": ";
      }
    }
    return setting + NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
  }

  private static final class Server implements Running {
    private final Launch launch;
    private final ConfigurableApplicationContext context;
    private final CountDownLatch stopped = new CountDownLatch(1);

    Server(Launch launch, ConfigurableApplicationContext context) {
      this.launch = launch;
      this.context = context;
      context.addApplicationListener(
          event -> {
            if (event instanceof ContextClosedEvent) {
              stopped.countDown();
            }
          });
    }

    @Override
    public String url() {
      String host = address().isAnyLocalAddress() ? "localhost" : launch.address();
      return "%s://%s:%s/"
          .formatted(
              hasTls() ? "https" : "http",
              host.contains(":") ? "[" + host + "]" : host,
              context.getEnvironment().getProperty("local.server.port"));
    }

    @Override
    public @Nullable String password() {
      return context.getBean(Accounts.class).generatedPassword();
    }

    @Override
    public List<String> notes() {
      List<String> notes = new ArrayList<>();
      Workspace workspace = context.getBean(Workspace.class);
      if (workspace.demo()) {
        notes.add("This is a demo with made-up data. It is forgotten when the console stops.");
      } else {
        context.getBean(Accounts.class).note().ifPresent(notes::add);
      }
      if (!address().isLoopbackAddress() && !hasTls()) {
        notes.add(
            "Warning: other machines can reach it, and without TLS passwords cross the network in"
                + " the clear. Set server.ssl in the configuration, or put it behind a TLS proxy.");
      }
      return notes;
    }

    private InetAddress address() {
      return requireNonNull(context.getBean(ServerProperties.class).getAddress());
    }

    private boolean hasTls() {
      return Ssl.isEnabled(context.getBean(ServerProperties.class).getSsl());
    }

    @Override
    public void await() throws InterruptedException {
      stopped.await();
    }

    @Override
    public void close() {
      context.close();
    }
  }
}
