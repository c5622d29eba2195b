package io.formlock.console.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.console.config.Workspace;
import io.formlock.console.web.Page;
import io.formlock.console.web.Words;
import io.formlock.io.IoErrors;
import io.formlock.io.PendingFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A file of JSON lines that is only ever appended to, so that a log shipper can follow it. */
@Component
public final class AuditLog {
  private static final JsonMapper JSON = JsonMapper.shared();

  private final Path file;

  /**
   * One thing that was done.
   *
   * @param version the policy's version that it made; 0 for none
   */
  public record Event(Instant at, String user, String action, String detail, int version) {
    boolean mentions(String text) {
      return Words.contains(user + " " + action + " " + detail, text);
    }
  }

  AuditLog(Workspace workspace) throws IOException {
    file = workspace.state().resolve("audit.jsonl");
    if (!Files.exists(file)) {
      PendingFile.replace(file, "");
    } else if (endsMidLine()) {
      append("\n");
    }
  }

  /** Records an event, and returns once it is on disk. */
  public void add(String user, String action, String detail) {
    add(user, action, detail, 0);
  }

  /** Records an event that made a version of the policy. */
  public synchronized void add(String user, String action, String detail, int version) {
    try {
      append(
          JSON.writeValueAsString(new Event(Instant.now(), user, action, detail, version)) + "\n");
    } catch (IOException e) {
      throw IoErrors.cannot("write the audit log " + file, e);
    }
  }

  /** One page of the events that mention a text, newest first. The rest are not kept in memory. */
  Page<Event> find(String text, int page) throws IOException {
    Deque<Event> newest = new ArrayDeque<>();
    int total = 0;
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Event event = parse(line);
        if (event.mentions(text)) {
          total++;
          newest.addFirst(event);
          if (newest.size() > (long) Math.max(page, 1) * Page.SIZE) {
            newest.removeLast();
          }
        }
      }
    }
    return Page.of(List.copyOf(newest), total, page);
  }

  private void append(String text) throws IOException {
    Files.writeString(
        file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
  }

  /** A crash can leave half a line, which must not swallow the next event. */
  private boolean endsMidLine() throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - 1));
      int last = in.read();
      return last >= 0 && last != '\n';
    }
  }

  private static Event parse(String line) {
    try {
      return JSON.readValue(line, Event.class);
    } catch (JacksonException e) {
      return new Event(Instant.EPOCH, "(unknown)", "Damaged entry", line, 0);
    }
  }
}
