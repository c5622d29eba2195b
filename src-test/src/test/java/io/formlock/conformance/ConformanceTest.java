package io.formlock.conformance;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.formlock.conformance.CaseFile.Case;
import io.formlock.testing.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case in the cases folder gives the plain database's answer, on every server. */
class ConformanceTest {
  private final List<TwinsByEngine> opened = new ArrayList<>();

  @TestFactory
  Stream<DynamicNode> cases() {
    String chosen = System.getProperty("conformance.engines");
    return (chosen == null
            ? Server.all().stream()
            : Stream.of(chosen.split(",")).map(Server::valueOf))
        .map(server -> dynamicContainer(server.toString(), Stream.of(server).flatMap(this::tests)));
  }

  /** It is called as the server's container runs, so that a missing server skips just that. */
  private Stream<DynamicTest> tests(Server server) {
    server.port();
    TwinsByEngine twins = new TwinsByEngine(engine -> new Twins(server));
    opened.add(twins);
    List<DynamicTest> tests = new ArrayList<>();
    try {
      for (Path file : files()) {
        for (Case each : CaseFile.read(file)) {
          if (each.runsOn(server)
              && each.name().contains(System.getProperty("conformance.name", ""))) {
            String name = "on " + server.name() + ", " + file.getFileName() + ": " + each.name();
            tests.add(
                dynamicTest(
                    name,
                    () -> twins.check(server.engine(), name, each.tierOn(server), each.script())));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tests.stream();
  }

  @AfterEach
  void dropDatabases() throws SQLException {
    for (TwinsByEngine twins : opened) {
      twins.close();
    }
  }

  private static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Twins.FOLDER.resolve("cases"))) {
      return files
          .filter(file -> file.toString().endsWith(".sql"))
          .filter(
              file ->
                  isChosen("conformance.files", file.getFileName().toString().replace(".sql", "")))
          .sorted()
          .toList();
    }
  }

  private static boolean isChosen(String property, String name) {
    String chosen = System.getProperty(property);
    return chosen == null || List.of(chosen.split(",")).contains(name);
  }
}
