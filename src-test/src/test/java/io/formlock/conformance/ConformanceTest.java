package io.formlock.conformance;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.formlock.conformance.CaseFile.Case;
import io.formlock.testing.Engine;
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

/** Every case in the cases folder has its outcome, on the newest server of each kind. */
class ConformanceTest {
  private static final List<Server> NEWEST =
      List.of(Engine.H2.server(), Server.POSTGRESQL_18, Engine.MARIADB.server(), Server.MYSQL);

  /** Servers through the other one's connector, which has little bearing on most files. */
  private static final List<Server> CROSSED =
      List.of(Engine.MYSQL_DRIVER.server(), Server.MYSQL_BY_MARIADB_DRIVER);

  private static final String FILES_FOR_CROSSED = "basics,computed,typed,vendor,writes";
  private static final String ENGINES = System.getProperty("conformance.engines");

  private final List<TwinsByEngine> opened = new ArrayList<>();

  @TestFactory
  Stream<DynamicNode> cases() {
    return (ENGINES == null
            ? Stream.concat(NEWEST.stream(), CROSSED.stream())
            : Stream.of(ENGINES.split(",")).map(Server::valueOf))
        .map(server -> dynamicContainer(server.toString(), Stream.of(server).flatMap(this::tests)));
  }

  /** It is called as the server's container runs, so that a missing server skips just that. */
  private Stream<DynamicTest> tests(Server server) {
    TwinsByEngine twins = open(server);
    return chosen(server)
        .map(
            each ->
                dynamicTest(
                    each.name(),
                    () -> twins.check(server.engine(), each.name(), each.tier(), each.script())));
  }

  private TwinsByEngine open(Server server) {
    server.port();
    TwinsByEngine twins = new TwinsByEngine(engine -> new Twins(server));
    opened.add(twins);
    return twins;
  }

  private static Stream<Case> chosen(Server server) {
    List<Case> cases = new ArrayList<>();
    try {
      for (Path file : files(server)) {
        cases.addAll(CaseFile.read(file, server));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String part = System.getProperty("conformance.name", "");
    return cases.stream().filter(each -> each.name().contains(part));
  }

  @TestFactory
  Stream<DynamicNode> casesAsAnOrdinaryUser() {
    return Stream.of(Engine.POSTGRESQL, Engine.MARIADB)
        .filter(engine -> isChosen(ENGINES, engine.name()))
        .map(engine -> dynamicContainer(engine.name(), Stream.of(engine).flatMap(this::ordinary)));
  }

  /** Leaves out the cases that need more rights than that user has. */
  private Stream<DynamicTest> ordinary(Engine engine) {
    TwinsByEngine twins = open(engine.server());
    return chosen(engine.server())
        .filter(each -> !each.script().afterDefinitions().text().isEmpty())
        .filter(each -> !each.script().afterDefinitions().changesSchema())
        .map(
            each ->
                dynamicTest(
                    each.name(),
                    () -> {
                      try {
                        twins.on(engine).checkAsOrdinaryUser(each.tier(), each.script());
                      } catch (SQLException | AssertionError e) {
                        throw new AssertionError(
                            "as an ordinary user " + each.name() + ": " + e, e);
                      }
                    }));
  }

  @AfterEach
  void dropDatabases() throws SQLException {
    for (TwinsByEngine twins : opened) {
      twins.close();
    }
  }

  private static List<Path> files(Server server) throws IOException {
    String chosen =
        System.getProperty(
            "conformance.files",
            ENGINES == null && CROSSED.contains(server) ? FILES_FOR_CROSSED : null);
    try (Stream<Path> files = Files.list(Twins.FOLDER.resolve("cases"))) {
      return files
          .filter(file -> file.toString().endsWith(".sql"))
          .filter(file -> isChosen(chosen, file.getFileName().toString().replace(".sql", "")))
          .sorted()
          .toList();
    }
  }

  private static boolean isChosen(String chosen, String name) {
    return chosen == null || List.of(chosen.split(",")).contains(name);
  }
}
