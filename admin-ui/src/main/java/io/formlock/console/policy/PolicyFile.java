package io.formlock.console.policy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.console.audit.AuditLog;
import io.formlock.console.config.Workspace;
import io.formlock.io.FileLocks;
import io.formlock.io.PendingFile;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import io.formlock.policy.PolicyException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The policy's file. It is read afresh for each page, since git and the command change it too. */
@Component
public final class PolicyFile {
  private static final String OUTSIDE = "(outside the console)";

  private final Path path;
  private final History history;
  private final AuditLog audit;
  private final Cache<String, Policy> parsed = Caffeine.newBuilder().maximumSize(16).build();
  private History.Version latest;
  private volatile String keyring;

  PolicyFile(Workspace workspace, History history, AuditLog audit) {
    this.path = workspace.policy();
    this.history = history;
    this.audit = audit;
    keyring = Policy.load(path).keyring();
    latest = history.latest().orElseGet(() -> history.add(OUTSIDE, "As first found", read()));
  }

  /** The saved policy. */
  public Policy policy() {
    return parse(current().text());
  }

  /** The keyring's path as the file last validly gave it. A path from a page is never opened. */
  public String keyring() {
    valid(current().text()).ifPresent(policy -> keyring = policy.keyring());
    return keyring;
  }

  public Optional<Policy> valid(String text) {
    try {
      return Optional.of(parse(text));
    } catch (PolicyException e) {
      return Optional.empty();
    }
  }

  /** The saved text. A change that was made elsewhere enters the history when it is noticed. */
  public synchronized History.Version current() {
    String text = read();
    if (!text.equals(latest.text())) {
      latest = history.add(OUTSIDE, "Changed on disk", text);
      audit.add(OUTSIDE, "Changed the policy", "", latest.number());
    }
    return latest;
  }

  /** Parses outside any lock, because a pattern may be slow to compile. */
  public Policy parse(String text) {
    Policy policy = parsed.getIfPresent(text);
    if (policy == null) {
      policy = Policy.parse(text, name());
      parsed.put(text, policy);
    }
    return policy;
  }

  public String name() {
    return String.valueOf(path.getFileName());
  }

  /**
   * Replaces the file in one step, under the lock that the command takes too.
   *
   * @param effects what the audit log adds to the note
   * @return false, with nothing written, if the file no longer holds the expected text
   */
  public synchronized boolean replace(
      String expected, Policy policy, String user, String note, String effects) throws IOException {
    return FileLocks.exclusively(
        path,
        () -> {
          if (!current().text().equals(expected)) {
            return false;
          }
          PendingFile.replace(path, policy.text());
          latest = history.add(user, note, policy.text());
          audit.add(user, "Saved the policy", note + effects, latest.number());
          return true;
        });
  }

  private String read() {
    return Location.of(path).read("policy");
  }
}
