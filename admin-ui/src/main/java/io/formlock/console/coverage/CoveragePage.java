package io.formlock.console.coverage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.FormlockException;
import io.formlock.console.databases.Database;
import io.formlock.console.databases.Databases;
import io.formlock.console.databases.Schema;
import io.formlock.console.inspection.Inspections;
import io.formlock.console.inspection.Suggestions;
import io.formlock.console.keys.KeyringAccess;
import io.formlock.console.policy.PolicyFile;
import io.formlock.console.web.FormDigest;
import io.formlock.console.web.Page;
import io.formlock.console.web.Words;
import io.formlock.keys.KeyringException;
import io.formlock.operations.migrate.ColumnStatus;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The first page: each table and column, the most urgent first, and the keys. */
@Controller
class CoveragePage {
  private final Databases databases;
  private final PolicyFile policyFile;
  private final KeyringAccess keys;
  private final Inspections inspections;

  /**
   * Reading the ledger costs queries for each protected table, so a search reuses what it narrows.
   */
  private final Cache<String, List<ColumnStatus>> lastRead =
      Caffeine.newBuilder().maximumSize(16).expireAfterWrite(Duration.ofSeconds(30)).build();

  CoveragePage(
      Databases databases, PolicyFile policyFile, KeyringAccess keys, Inspections inspections) {
    this.databases = databases;
    this.policyFile = policyFile;
    this.keys = keys;
    this.inspections = inspections;
  }

  @GetMapping("/coverage")
  String show(
      @RequestParam(defaultValue = "") String q,
      @RequestParam(defaultValue = "") String only,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    model.addAttribute("q", q);
    model.addAttribute("only", only);
    Policy policy = policyFile.policy();
    model.addAttribute("keys", keys.versions());
    Database database = databases.selected().orElse(null);
    try {
      if (database != null) {
        Schema schema = database.schema();
        boolean narrows = !q.isEmpty() || !only.isEmpty() || page > 1;
        List<ColumnStatus> statuses = statuses(database, policy, narrows, model);
        model.addAttribute(
            "missing",
            statuses.stream().filter(status -> status.state().equals("missing")).toList());
        Suggestions suggestions = inspections.suggestions(database);
        Coverage coverage = Coverage.of(schema, policy, statuses, suggestions);
        model.addAttribute("scan", suggestions);
        model.addAttribute("coverage", coverage);
        model.addAttribute(
            "page",
            Page.of(
                coverage.tables().stream().filter(table -> table.matches(q, only)).toList(), page));
      }
    } catch (SQLException | FormlockException e) {
      model.addAttribute("problem", "The database cannot be read. " + Words.failure(e));
    }
    return "coverage";
  }

  private List<ColumnStatus> statuses(Database database, Policy policy, boolean reuse, Model model)
      throws SQLException {
    String key = FormDigest.of(database.name(), policy.text());
    List<ColumnStatus> known = lastRead.getIfPresent(key);
    if (reuse && known != null) {
      return known;
    }
    try (Connection connection = database.connect()) {
      List<ColumnStatus> statuses =
          ColumnStatus.read(connection, keys.forReading(policy, connection));
      lastRead.put(key, statuses);
      return statuses;
    } catch (KeyringException e) {
      model.addAttribute(
          "problem", "The ledger cannot be read without the keys. " + Words.failure(e));
      return List.of();
    }
  }
}
