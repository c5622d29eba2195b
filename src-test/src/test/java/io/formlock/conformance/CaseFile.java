package io.formlock.conformance;

import io.formlock.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a file of cases; the README beside the files gives their syntax. */
final class CaseFile {
  private CaseFile() {}

  record Case(Tier tier, List<String> databases, String name, Script script) {
    boolean runsOn(Server server) {
      return databases.isEmpty() || databases.stream().anyMatch(word -> names(word, server));
    }

    /** MySQL refuses what the other databases compute. */
    Tier tierOn(Server server) {
      return server.isMySql() && tier == Tier.COMPUTED ? Tier.EITHER : tier;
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

  static List<Case> read(Path file) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String block : Files.readString(file).strip().split("\\R\\R+")) {
      String header = block.lines().findFirst().orElseThrow();
      if (!header.matches("-- \\w+( (h2|pg\\d*|maria|mariadb|mysql))*: .+")) {
        throw new IOException(file + " has a case that starts with " + header);
      }
      int colon = header.indexOf(':');
      List<String> words = List.of(header.substring("-- ".length(), colon).split(" "));
      cases.add(
          new Case(
              Tier.valueOf(words.get(0).toUpperCase(Locale.ROOT)),
              words.subList(1, words.size()),
              header.substring(colon + 1).strip(),
              new Script(block.substring(header.length()).strip())));
    }
    return cases;
  }
}
