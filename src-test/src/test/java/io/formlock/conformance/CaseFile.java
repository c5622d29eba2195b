package io.formlock.conformance;

import io.formlock.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a file of cases; the README beside the files gives their syntax. */
final class CaseFile {
  private static final String DEMAND =
      "(native|computed|refused)( (h2|pg\\d*|maria|mariadb|mysql))*";

  private CaseFile() {}

  /** A case as it runs on one server. */
  record Case(Tier tier, String name, Script script) {}

  /** The cases of a file that run on a server, each named with the server and the file. */
  static List<Case> read(Path file, Server server) throws IOException {
    List<Case> cases = new ArrayList<>();
    List<String> names = namesOf(server);
    for (String block : Files.readString(file).strip().split("\\R\\R+")) {
      String header = block.lines().findFirst().orElseThrow();
      if (!header.matches("-- %s(, %1$s)*: .+".formatted(DEMAND))) {
        throw new IOException(file + " has a case that starts with " + header);
      }
      int colon = header.indexOf(':');
      String name = "on " + server.name() + ", " + file.getFileName() + header.substring(colon);
      Script script = new Script(block.substring(header.length()).strip());
      tierOn(names, header.substring("-- ".length(), colon))
          .ifPresent(tier -> cases.add(new Case(tier, name, script)));
    }
    return cases;
  }

  /** The last of the demands that names the server, or names no server. */
  private static Optional<Tier> tierOn(List<String> names, String demands) {
    return Stream.of(demands.split(", "))
        .map(demand -> List.of(demand.split(" ")))
        .filter(words -> words.size() == 1 || words.stream().anyMatch(names::contains))
        .map(words -> Tier.valueOf(words.get(0).toUpperCase(Locale.ROOT)))
        .reduce((earlier, later) -> later);
  }

  /**
   * The words by which a header can name a server. PostgreSQL 15 answers to pg13, pg14 and pg15.
   */
  private static List<String> namesOf(Server server) {
    return switch (server.engine()) {
      case H2 -> List.of("h2");
      case POSTGRESQL ->
          Stream.concat(
                  Stream.of("pg"),
                  IntStream.rangeClosed(13, server.majorVersion())
                      .mapToObj(version -> "pg" + version))
              .toList();
      case MARIADB, MYSQL_DRIVER -> List.of("maria", server.isMySql() ? "mysql" : "mariadb");
    };
  }
}
