package io.formlock.ledger;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.formlock.testing.Programs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** Another MariaDB server on loopback. */
final class SecondMariaDb implements AutoCloseable {
  final int port;
  private final Process process;

  SecondMariaDb(Path folder) throws IOException, InterruptedException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path log = folder.resolve("server.log");
    Path data = folder.resolve("data");
    start(
            data,
            log,
            "mariadb-install-db",
            "--auth-root-authentication-method=normal",
            "--skip-test-db")
        .waitFor();
    process =
        start(
            data,
            log,
            "mariadbd",
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + folder.resolve("socket"));
    for (int tries = 0; !answers(); tries++) {
      if (!process.isAlive() || tries > 600) {
        process.destroyForcibly();
        throw new IOException(Files.readString(log));
      }
      Thread.sleep(100);
    }
  }

  private static Process start(Path data, Path log, String program, String... options)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Programs.require(program).toString(),
            "--no-defaults",
            "--datadir=" + data,
            "--tmpdir=" + data.getParent(),
            "--user=" + System.getProperty("user.name"),
            "--character-set-server=utf8mb4",
            "--innodb-log-file-size=8M",
            "--innodb-flush-log-at-trx-commit=0",
            "--debug-no-sync");
    builder.command().addAll(List.of(options));
    return builder
        .redirectErrorStream(true)
        .redirectOutput(Redirect.appendTo(log.toFile()))
        .start();
  }

  private boolean answers() {
    try {
      DriverManager.getConnection("jdbc:mariadb://127.0.0.1:" + port + "/?user=root").close();
      return true;
    } catch (SQLException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().orTimeout(30, SECONDS).join();
  }
}
