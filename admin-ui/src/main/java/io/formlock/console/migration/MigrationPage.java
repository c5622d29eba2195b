package io.formlock.console.migration;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.console.databases.Database;
import io.formlock.console.databases.Databases;
import io.formlock.console.jobs.Job;
import io.formlock.console.jobs.JobPolling;
import io.formlock.console.keys.KeyringAccess;
import io.formlock.console.web.Words;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Step;
import jakarta.servlet.http.HttpServletResponse;
import java.security.Principal;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Shows what a migration would do to the selected database, and how the last one went. */
@Controller
@RequestMapping("/migration")
class MigrationPage {
  private final Databases databases;
  private final Migrations migrations;
  private final KeyringAccess keys;

  MigrationPage(Databases databases, Migrations migrations, KeyringAccess keys) {
    this.databases = databases;
    this.migrations = migrations;
    this.keys = keys;
  }

  @GetMapping
  String show(Model model) {
    databases.selected().ifPresent(database -> describe(database, model));
    return "migration";
  }

  private void describe(Database database, Model model) {
    Job<Migrations.Outcome> job = migrations.latest(database).orElse(null);
    boolean running = job != null && job.running();
    model.addAttribute("job", job);
    model.addAttribute("running", running);
    if (running) {
      return;
    }
    try (Connection connection = database.connect()) {
      Formlock formlock = keys.open();
      Migration plan = Migration.plan(connection, formlock);
      model.addAttribute("plan", plan);
      model.addAttribute("stamp", Migrations.stamp(formlock, plan));
      model.addAttribute(
          "decrypts", plan.steps().stream().anyMatch(step -> step.action() == Step.Action.DECRYPT));
    } catch (SQLException | FormlockException e) {
      model.addAttribute("problem", Words.failure(e));
    }
  }

  @GetMapping("/progress")
  @Nullable ModelAndView progress(@RequestParam String of, HttpServletResponse response) {
    return JobPolling.answer(
        migrations.latest(databases.named(of)).orElse(null), "migrated", response);
  }

  @PostMapping("/stop")
  String stop(@RequestParam String db, Principal user) {
    migrations.latest(databases.named(db)).ifPresent(job -> job.stop(user.getName()));
    return "redirect:/migration";
  }

  @PostMapping
  String start(
      @RequestParam String db,
      @RequestParam String stamp,
      @RequestParam(defaultValue = "false") boolean dryRun,
      @RequestParam(defaultValue = "false") boolean understood,
      Principal user) {
    if (!dryRun && !understood) {
      throw new FormlockException("confirm what the migration does before you start it");
    }
    migrations.start(databases.named(db), keys.open(), stamp, dryRun, user.getName());
    return "redirect:/migration";
  }
}
