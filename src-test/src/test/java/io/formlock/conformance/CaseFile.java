package io.formlock.conformance;

import io.formlock.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
    for (String block : Files.readString(file).strip().split("\\R\\R+")) {
      String header = block.lines().findFirst().orElseThrow();
      if (!header.matches("-- %s(, %1$s)*: .+".formatted(DEMAND))) {
        throw new IOException(file + " has a case that starts with " + header);
      }
      int colon = header.indexOf(':');
      String name = "on " + server.name() + ", " + file.getFileName() + header.substring(colon);
      Script script = new Script(block.substring(header.length()).strip());
      tierOn(server, header.substring("-- ".length(), colon))
          .ifPresent(tier -> cases.add(new Case(tier, name, script)));
    }
    return cases;
  }

  /** The last of the demands that names the server, or names no server. */
  private static Optional<Tier> tierOn(Server server, String demands) {
    return Stream.of(demands.split(", "))
        .map(demand -> List.of(demand.split(" ")))
        .filter(words -> words.size() == 1 || words.stream().anyMatch(word -> names(word, server)))
        .map(words -> Tier.valueOf(words.get(0).toUpperCase(Locale.ROOT)))
        .reduce((earlier, later) -> later);
  }

  private static boolean names(String word, Server server) {
    return switch (server.engine()) {
      case H2 -> word.equals("h2");
      case POSTGRESQL -> word.startsWith("pg") && version(word) <= version(server.name());
      case MARIADB, MYSQL_DRIVER ->
          word.equals("maria") || word.equals(server.isMySql() ? "mysql" : "mariadb");
    };
  }

  /** The number after "pg", or 0. */
  private static int version(String name) {
    return Integer.parseInt("0" + name.substring("pg".length()));
  }
}
