package io.formlock.console.editor;

import io.formlock.FormlockException;
import io.formlock.console.databases.Database;
import io.formlock.console.databases.Databases;
import io.formlock.console.databases.Schema;
import io.formlock.console.inspection.Inspections;
import io.formlock.console.inspection.Suggestions;
import io.formlock.console.keys.KeyringAccess;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.web.FormatText;
import io.formlock.console.web.Page;
import io.formlock.console.web.Words;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The policy's fields and their columns, with the scan's suggestions and the check's findings. */
@Controller
@RequestMapping("/policy")
class FieldPages {
  private static final int MOST_MATCHES = 8;
  private static final int MOST_SUGGESTIONS = 12;

  private final PolicyDraft draft;
  private final Databases databases;
  private final Inspections inspections;
  private final KeyringAccess keys;

  /** A field with its format in words. */
  public record Field(FieldDefinition definition, String format) {
    Field(FieldDefinition definition) {
      this(definition, FormatText.of(definition.format().definition()));
    }
  }

  FieldPages(PolicyDraft draft, Databases databases, Inspections inspections, KeyringAccess keys) {
    this.draft = draft;
    this.databases = databases;
    this.inspections = inspections;
    this.keys = keys;
  }

  @GetMapping
  String list(
      @RequestParam(defaultValue = "") String q,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    Policy policy = draft.policy();
    List<FieldDefinition> fields =
        policy.fields().stream()
            .filter(field -> Words.contains(field.name() + field.columns(), q))
            .toList();
    model.addAttribute("q", q);
    model.addAttribute("page", Page.of(fields, page).map(Field::new));
    databases
        .selected()
        .ifPresent(
            database -> {
              Suggestions scan = inspections.suggestions(database);
              List<Suggestions.Offer> offers =
                  scan.offers(policy).stream()
                      .filter(offer -> Words.contains(offer.columns().toString(), q))
                      .toList();
              model.addAttribute("scan", scan);
              model.addAttribute("offers", offers.stream().limit(MOST_SUGGESTIONS).toList());
              model.addAttribute("moreOffers", offers.size() - MOST_SUGGESTIONS);
              model.addAttribute("check", inspections.findings(database, policy));
            });
    return "policy";
  }

  @GetMapping("/field")
  String show(@RequestParam String name, @RequestParam(defaultValue = "") String q, Model model) {
    Policy policy = draft.policy();
    model.addAttribute("field", new Field(policy.field(name)));
    model.addAttribute("versions", keys.versions());
    databases
        .selected()
        .ifPresent(database -> model.addAttribute("check", inspections.findings(database, policy)));
    pick(name, q, model);
    return "field";
  }

  /** The unprotected columns that match a search; with none typed, the suspicious come first. */
  @GetMapping("/field/picker")
  String pick(@RequestParam String name, @RequestParam(defaultValue = "") String q, Model model) {
    model.addAttribute("name", name);
    model.addAttribute("q", q);
    Policy policy = draft.policy();
    Database database = databases.selected().orElse(null);
    try {
      if (database != null) {
        Suggestions scan = inspections.suggestions(database);
        List<Schema.Column> matches =
            database
                .schema()
                .columns()
                .filter(column -> Words.contains(column.qualified(), q))
                .sorted(Comparator.comparing(column -> scan.about(column).isEmpty()))
                .filter(column -> column.fieldIn(policy).isEmpty())
                .limit(MOST_MATCHES + 1)
                .toList();
        model.addAttribute("scan", scan);
        model.addAttribute("matches", matches.stream().limit(MOST_MATCHES).toList());
        model.addAttribute("more", matches.size() > MOST_MATCHES);
      }
    } catch (SQLException | FormlockException e) {
      model.addAttribute("noSchema", Words.failure(e));
    }
    return "picker :: picker";
  }
}
