package io.formlock.console.policy;

import io.formlock.FormlockException;
import io.formlock.console.config.Workspace;
import io.formlock.io.IoErrors;
import io.formlock.io.PendingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Every text that the policy has had while the console watched it, one file each. */
@Component
public final class History {
  private static final JsonMapper JSON = JsonMapper.shared();

  private final Path folder;

  /** A saved text, numbered from 1. */
  public record Version(int number, Instant at, String user, String note, String text) {}

  History(Workspace workspace) throws IOException {
    folder = Files.createDirectories(workspace.state().resolve("history"));
  }

  /** The versions' numbers, newest first. */
  public List<Integer> numbers() {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> name.matches("\\d{1,9}\\.json"))
          .map(name -> Integer.valueOf(name.substring(0, name.indexOf('.'))))
          .sorted(Comparator.reverseOrder())
          .toList();
    } catch (IOException e) {
      throw IoErrors.cannot("list the history in " + folder, e);
    }
  }

  public Version get(int number) {
    try {
      return JSON.readValue(Files.readAllBytes(file(number)), Version.class);
    } catch (IOException e) {
      throw IoErrors.cannot("read version " + number + " of the policy", e);
    } catch (JacksonException e) {
      throw new FormlockException(file(number) + " is damaged; delete it", e);
    }
  }

  Optional<Version> latest() {
    return numbers().stream().findFirst().map(this::get);
  }

  Version add(String user, String note, String text) {
    int number = numbers().stream().findFirst().orElse(0) + 1;
    Version version = new Version(number, Instant.now(), user, note, text);
    try (PendingFile pending = new PendingFile(file(number))) {
      pending.stream().write(JSON.writeValueAsBytes(version));
      pending.create();
    } catch (IOException e) {
      throw IoErrors.cannot("add to the history in " + folder, e);
    }
    return version;
  }

  private Path file(int number) {
    return folder.resolve(number + ".json");
  }
}
