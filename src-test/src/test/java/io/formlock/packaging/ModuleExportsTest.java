package io.formlock.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Formlock's other modules are compiled on the class path, where the compiler would not notice an
 * export that the driver's descriptor lacks.
 */
class ModuleExportsTest {
  private static final Path ROOT = Path.of(System.getProperty("formlock.root"));
  private static final Path DRIVER = ROOT.resolve("jdbc-proxy/src/main/java");
  private static final Set<String> PUBLIC = Set.of("io.formlock.jdbc", "io.formlock.jdbc.metrics");
  private static final Map<String, String> MODULES =
      Map.of(
          "admin-ui", "io.formlock.console",
          "cli", "io.formlock.cli",
          "integrations/flyway", "io.formlock.flyway",
          "integrations/spring-boot", "io.formlock.spring",
          "operations", "io.formlock.operations");

  @Test
  void theDriverExportsItsPublicPackagesAndWhatEachOfOurModulesImports() throws IOException {
    Set<String> wanted = new TreeSet<>(PUBLIC);
    for (Map.Entry<String, String> module : MODULES.entrySet()) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(module.getKey() + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          find("import (?:static )?(io\\.formlock\\.jdbc[a-z0-9.]*)\\.[A-Z]", file).stream()
              .map(found -> found.group(1))
              .filter(
                  name ->
                      !PUBLIC.contains(name)
                          && Files.exists(DRIVER.resolve(name.replace('.', '/'))))
              .forEach(name -> wanted.add(name + " to " + module.getValue()));
        }
      }
    }
    Set<String> exported = new TreeSet<>();
    for (MatchResult export :
        find("exports ([\\w.]+)(?: to\\s+([^;]+))?;", DRIVER.resolve("module-info.java"))) {
      if (export.group(2) == null) {
        exported.add(export.group(1));
      } else {
        Stream.of(export.group(2).split(",\\s*"))
            .forEach(to -> exported.add(export.group(1) + " to " + to));
      }
    }
    assertThat(exported).containsExactlyElementsOf(wanted);
  }

  @Test
  void theDescriptorAndTheClassPathListTheSameDialects() throws IOException {
    Path services = DRIVER.resolveSibling("resources/META-INF/services");
    String provided =
        find("Dialect with\\s+([^;]+);", DRIVER.resolve("module-info.java")).get(0).group(1);
    assertThat(provided.split(",\\s*"))
        .containsExactlyElementsOf(
            Files.readAllLines(services.resolve("io.formlock.jdbc.dialect.Dialect")));
  }

  private static List<MatchResult> find(String regex, Path file) throws IOException {
    return Pattern.compile(regex).matcher(Files.readString(file)).results().toList();
  }
}
