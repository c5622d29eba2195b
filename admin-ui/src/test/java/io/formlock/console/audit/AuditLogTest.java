package io.formlock.console.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.console.config.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditLogTest {
  @TempDir Path folder;

  @Test
  void aTornLineIsShownAndCostsNoOtherEvent() throws IOException {
    open().add("ada", "Saved the policy", "two\nlines");
    Files.writeString(folder.resolve("audit.jsonl"), "{\"at\":\"20", StandardOpenOption.APPEND);
    AuditLog log = open();
    log.add("grace", "Logged in", "");

    assertThat(log.find("", 1).items())
        .extracting(AuditLog.Event::action)
        .containsExactly("Logged in", "Damaged entry", "Saved the policy");
  }

  @Test
  void pagesRunFromTheNewest() throws IOException {
    AuditLog log = open();
    for (int i = 1; i <= 27; i++) {
      log.add("ada", "Saved the policy", "", i);
    }

    assertThat(log.find("ADA", 2).items())
        .extracting(AuditLog.Event::version)
        .containsExactly(2, 1);
    assertThat(log.find("ada", 9).number()).isEqualTo(2);
    assertThat(log.find("grace", 1).items()).isEmpty();
  }

  private AuditLog open() throws IOException {
    return new AuditLog(
        new Workspace(folder.resolve("formlock.yaml"), folder, null, List.of(), false));
  }
}
