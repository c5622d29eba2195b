package io.formlock.console.inspection;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.FormlockException;
import io.formlock.console.databases.Database;
import io.formlock.console.jobs.Job;
import io.formlock.console.keys.KeyringAccess;
import io.formlock.console.policy.PolicyFile;
import io.formlock.console.web.FormDigest;
import io.formlock.operations.check.Check;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Each database's last scan, and its last check against each policy that is being worked on. A
 * database bears at most one scan and one check at a time, however many pages ask.
 */
@Component
public final class Inspections {
  private final Map<String, Job<Suggestions.Found>> scans = new HashMap<>();
  private final Map<String, Findings> latestChecks = new HashMap<>();
  private final Cache<String, Findings> checks =
      Caffeine.newBuilder().maximumSize(64).expireAfterAccess(Duration.ofMinutes(30)).build();
  private final KeyringAccess keys;
  private final PolicyFile file;

  Inspections(KeyringAccess keys, PolicyFile file) {
    this.file = file;
    this.keys = keys;
  }

  /** The last scan. The first call starts one, which passes over the saved policy's columns. */
  public synchronized Suggestions suggestions(Database database) {
    Job<Suggestions.Found> job =
        scans.computeIfAbsent(database.name(), name -> Suggestions.start(database, file.policy()));
    return new Suggestions(job, job.running());
  }

  /**
   * The check of a policy, which is started if there is none. While that of another policy runs,
   * this is returned in its place, for the page to wait on.
   */
  public synchronized Findings findings(Database database, Policy policy) {
    Findings known = checks.getIfPresent(key(database, policy));
    if (known != null) {
      return known.now();
    }
    Findings busy = runningCheck(database);
    return busy != null ? busy : start(database, policy, Check.Depth.SAMPLE);
  }

  /** Drops the checks, which a migration has made out of date. */
  public void forgetChecks() {
    checks.invalidateAll();
  }

  synchronized void rescan(Database database) {
    database.forgetSchema();
    scans.computeIfPresent(database.name(), (name, last) -> last.running() ? last : null);
  }

  synchronized void checkValues(Database database, Policy policy) {
    Findings busy = runningCheck(database);
    if (busy != null) {
      throw new FormlockException("this database is being checked; try again when that has ended");
    }
    start(database, policy, Check.Depth.VALUES);
  }

  synchronized @Nullable Findings runningCheck(Database database) {
    Findings latest = latestChecks.get(database.name());
    return latest != null && latest.job().running() ? latest : null;
  }

  private Findings start(Database database, Policy policy, Check.Depth depth) {
    Job<Check.Report> job =
        Job.start(
            "",
            self -> {
              self.report("Checking the policy against the database", 0, 0);
              try (Connection connection = database.connect()) {
                return Check.run(
                    connection, keys.forReading(policy, connection), depth, self.progress());
              }
            });
    Findings findings = new Findings(job, depth, true);
    latestChecks.put(database.name(), findings);
    checks.put(key(database, policy), findings);
    return findings;
  }

  private static String key(Database database, Policy policy) {
    return FormDigest.of(database.name(), policy.text());
  }
}
