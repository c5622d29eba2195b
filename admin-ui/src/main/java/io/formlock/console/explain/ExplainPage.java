package io.formlock.console.explain;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.console.databases.Databases;
import io.formlock.console.keys.KeyringAccess;
import io.formlock.console.policy.PolicyFile;
import io.formlock.console.web.Words;
import io.formlock.operations.explain.Explanation;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Shows what the driver would do with a statement, which travels by POST and is kept nowhere. */
@Controller
@RequestMapping("/explain")
class ExplainPage {
  private static final int LONGEST_STATEMENT = 100_000;

  private final Databases databases;
  private final KeyringAccess keys;
  private final PolicyFile file;

  /** Under the real keys, anyone who can read a table could test guesses at its values here. */
  private final String throwaway = UUID.randomUUID().toString();

  ExplainPage(Databases databases, KeyringAccess keys, PolicyFile file) {
    this.file = file;
    this.databases = databases;
    this.keys = keys;
  }

  @GetMapping
  String show() {
    return "explain";
  }

  @PostMapping
  String explain(@RequestParam String db, @RequestParam String sql, Model model) {
    model.addAttribute("sql", sql);
    try {
      model.addAttribute("explanation", explain(db, sql.replace("\r\n", "\n")));
    } catch (SQLException | FormlockException e) {
      model.addAttribute("problem", Words.failure(e));
    }
    return "explain";
  }

  private Explanation explain(String db, String sql) throws SQLException {
    if (sql.isBlank()) {
      throw new FormlockException("paste a statement first");
    } else if (sql.length() > LONGEST_STATEMENT) {
      throw new FormlockException(
          "the explainer takes at most " + Words.count(LONGEST_STATEMENT, "character"));
    }
    try (Connection connection = databases.named(db).connect()) {
      Formlock formlock = keys.forReading(file.policy(), connection).forIdentity(throwaway);
      return Explanation.of(
          connection, formlock, sql.startsWith("\uFEFF") ? sql.substring(1) : sql);
    }
  }
}
