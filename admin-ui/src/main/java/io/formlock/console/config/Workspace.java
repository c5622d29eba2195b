package io.formlock.console.config;

import io.formlock.FormlockException;
import io.formlock.cli.ConsoleServer;
import io.formlock.io.IoErrors;
import io.formlock.keys.MasterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.util.FileSystemUtils;

/**
 * What one console works on.
 *
 * @param state the console's own folder
 * @param master null if it must be sought in the environment when it is needed
 */
public record Workspace(
    Path policy,
    Path state,
    @Nullable MasterKey master,
    List<ConsoleSettings.Database> databases,
    boolean demo)
    implements DisposableBean {

  /** The workspace that the command line and the configuration file describe. */
  public static Workspace of(Path policy, ConsoleServer.Launch launch, ConsoleSettings settings)
      throws IOException {
    List<ConsoleSettings.Database> databases = new ArrayList<>(settings.databases());
    String url = launch.url();
    if (url != null) {
      databases.add(
          0,
          new ConsoleSettings.Database(
              "default", url, null, System.getenv(ConsoleServer.URL_PASSWORD)));
    }
    if (databases.stream().map(ConsoleSettings.Database::name).distinct().count()
        < databases.size()) {
      throw new FormlockException("two databases have the same name");
    }
    Path config = launch.config();
    Path state =
        settings.state() != null && config != null
            ? config.resolveSibling(settings.state())
            : policy.resolveSibling("." + policy.getFileName() + ".console");
    return new Workspace(policy, prepare(state), launch.master(), databases, false);
  }

  /** The folder usually lies in a git work tree, where it must not be committed. */
  private static Path prepare(Path state) {
    try {
      if (!Files.isDirectory(state)) {
        Files.createDirectories(state);
        Files.writeString(state.resolve(".gitignore"), "*\n");
      }
      return state;
    } catch (IOException e) {
      throw IoErrors.cannot("create " + state + " (console.state chooses another folder)", e);
    }
  }

  /** The demo leaves nothing behind. */
  @Override
  public void destroy() throws IOException, SQLException {
    if (demo) {
      FileSystemUtils.deleteRecursively(state);
      try (Connection connection = DriverManager.getConnection(databases.get(0).url());
          Statement statement = connection.createStatement()) {
        statement.execute("SHUTDOWN");
      }
    }
  }
}
