package io.formlock.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A program that follows the released manual must still compile and link. */
class ReleasedApiIT {
  private static final Path ROOT = Path.of(System.getProperty("formlock.root"));

  @Test
  void everyReleasedSignatureStillExists() throws IOException {
    List<String> released =
        Files.readAllLines(ROOT.resolve("src-test/src/test/resources/packaging/released-api.txt"))
            .stream()
            .filter(line -> !line.startsWith("#"))
            .toList();
    Set<String> present = new HashSet<>();
    Signatures.libraries(ROOT).forEach(type -> present.addAll(Signatures.of(type)));
    assertThat(released).isNotEmpty();
    assertThat(released.stream().filter(line -> !present.contains(line)))
        .as("released signatures that are gone")
        .isEmpty();
  }
}
