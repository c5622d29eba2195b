package io.formlock.console.editor;

import static java.util.Objects.requireNonNullElse;

import io.formlock.FormlockException;
import io.formlock.console.databases.Databases;
import io.formlock.console.inspection.Inspections;
import io.formlock.console.inspection.Suggestions;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.web.Words;
import io.formlock.operations.scan.Suggestion;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The forms that change a field. They change only the user's draft. */
@Controller
@RequestMapping("/policy/field")
class FieldEdits {
  private final PolicyDraft draft;
  private final Databases databases;
  private final Inspections inspections;

  FieldEdits(PolicyDraft draft, Databases databases, Inspections inspections) {
    this.draft = draft;
    this.databases = databases;
    this.inspections = inspections;
  }

  @PostMapping("/attach")
  String attach(@RequestParam String name, @RequestParam String column, RedirectAttributes next) {
    return change(name, next, () -> attach(name, ColumnName.parse(column.strip())));
  }

  @PostMapping("/detach")
  String detach(@RequestParam String name, @RequestParam String column, RedirectAttributes next) {
    String note = "Remove " + column + " from " + name;
    return change(
        name,
        next,
        () -> draft.edit(note, editor -> editor.removeColumn(name, ColumnName.parse(column))));
  }

  @PostMapping("/options")
  String setOptions(
      @RequestParam String name,
      @RequestParam int key,
      @RequestParam String match,
      RedirectAttributes next) {
    FieldDefinition field = draft.policy().field(name);
    return change(
        name,
        next,
        () -> {
          if (key != field.keyVersion()) {
            draft.edit("Pin " + name + " to key " + key, editor -> editor.set(name, "key", key));
          }
          if (!match.equalsIgnoreCase(field.match().name())) {
            draft.edit(
                "Match " + name + " by " + match, editor -> editor.set(name, "match", match));
          }
        });
  }

  /** Lets the placeholders that a migration found be stored as they are. */
  @PostMapping("/pass")
  String pass(@RequestParam String name, HttpServletRequest request, RedirectAttributes next) {
    Set<String> pass = new LinkedHashSet<>(draft.policy().field(name).pass());
    Collections.addAll(
        pass, requireNonNullElse(request.getParameterValues("placeholder"), new String[0]));
    List<String> all = List.copyOf(pass);
    return change(
        name,
        next,
        () -> draft.edit("Pass placeholders in " + name, editor -> editor.set(name, "pass", all)));
  }

  @PostMapping("/remove")
  String remove(@RequestParam String name) {
    draft.edit("Remove the field " + name, editor -> editor.removeField(name));
    return "redirect:/policy";
  }

  /** Takes up what the scan suggests for a column, with the columns that are linked to it. */
  @PostMapping("/adopt")
  String adopt(@RequestParam String db, @RequestParam String column, RedirectAttributes next) {
    ColumnName wanted = ColumnName.parse(column);
    Policy policy = draft.policy();
    Optional<FieldDefinition> holder =
        policy.fieldOf(wanted.schema(), wanted.table(), wanted.column());
    if (holder.isPresent()) {
      return change(holder.get().name(), next, () -> {});
    }
    Suggestions.Offer offer =
        inspections
            .suggestions(databases.named(db))
            .offer(policy, wanted)
            .orElseThrow(() -> new FormlockException("the scan no longer suggests that column"));
    String joins = offer.joins();
    Suggestion suggested = offer.suggestion();
    if (joins != null) {
      offer.columns().forEach(each -> attach(joins, each));
    } else {
      draft.addField(
          draft.freeName(suggested.field()),
          suggested.options(),
          suggested.pass(),
          offer.columns());
    }
    next.addFlashAttribute("done", "Added " + offer.columnText() + " to your changes.");
    return "redirect:/policy";
  }

  private void attach(String name, ColumnName column) {
    draft.edit("Add " + column + " to " + name, editor -> editor.addColumn(name, column));
  }

  private static String change(String name, RedirectAttributes next, Runnable edit) {
    try {
      edit.run();
    } catch (FormlockException e) {
      next.addFlashAttribute("problem", Words.failure(e));
    }
    next.addAttribute("name", name);
    return "redirect:/policy/field";
  }
}
