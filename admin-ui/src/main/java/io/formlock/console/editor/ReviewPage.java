package io.formlock.console.editor;

import static java.util.stream.Collectors.joining;

import io.formlock.FormlockException;
import io.formlock.console.databases.Databases;
import io.formlock.console.inspection.Inspections;
import io.formlock.console.keys.KeyringAccess;
import io.formlock.console.policy.Diff;
import io.formlock.console.policy.History;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.policy.PolicyFile;
import io.formlock.console.web.Words;
import io.formlock.policy.Policy;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The only way to the policy's file: see the diff and what it does to stored data, then save. */
@Controller
@RequestMapping("/policy/review")
class ReviewPage {
  private final PolicyFile file;
  private final PolicyDraft draft;
  private final KeyringAccess keys;
  private final Databases databases;
  private final Inspections inspections;

  ReviewPage(
      PolicyFile file,
      PolicyDraft draft,
      KeyringAccess keys,
      Databases databases,
      Inspections inspections) {
    this.databases = databases;
    this.inspections = inspections;
    this.file = file;
    this.draft = draft;
    this.keys = keys;
  }

  @GetMapping
  String show(Model model) {
    PolicyDraft.Snapshot changes = draft.snapshot();
    History.Version saved = file.current();
    model.addAttribute("stamp", changes.stamp());
    model.addAttribute("diff", Diff.of(changes.base(), changes.text()));
    if (!changes.notes().isEmpty()) {
      model.addAttribute("consequences", consequences(changes));
      model.addAttribute("objection", objection(changes).orElse(null));
      databases
          .selected()
          .ifPresent(
              database ->
                  model.addAttribute("check", inspections.findings(database, draft.policy())));
    }
    if (!saved.text().equals(changes.base())) {
      model.addAttribute("rival", saved);
      model.addAttribute("rivalDiff", Diff.of(changes.base(), saved.text()));
    }
    return "review";
  }

  @PostMapping
  String save(
      @RequestParam String stamp,
      @RequestParam(defaultValue = "") String note,
      @RequestParam(defaultValue = "false") boolean understood,
      Principal user,
      Model model,
      HttpServletResponse response,
      RedirectAttributes next)
      throws IOException {
    PolicyDraft.Snapshot changes = draft.snapshot();
    List<StoredDataImpact> consequences = consequences(changes);
    boolean needsMigration = !consequences.isEmpty();
    String effects =
        needsMigration
            ? consequences.stream()
                .map(each -> each.action() + " " + each.subject())
                .collect(joining(", ", ". Must ", "."))
            : "";
    String summary =
        (note.isBlank() ? "" : Words.sentence(StringUtils.truncate(note.strip(), 200)) + " ")
            + String.join("; ", changes.notes());
    String refusal;
    if (changes.notes().isEmpty() || !stamp.equals(changes.stamp())) {
      refusal = "Your changes are no longer the ones that you reviewed. Nothing was saved.";
    } else if (objection(changes).isPresent()) {
      refusal = "Nothing was saved.";
    } else if (needsMigration && !understood) {
      refusal = "Confirm that you have read what must be migrated. Nothing was saved.";
    } else if (!file.replace(
        changes.base(), file.parse(changes.text()), user.getName(), summary, effects)) {
      refusal = "The policy changed while you were editing. Nothing was saved.";
    } else {
      draft.discard();
      next.addFlashAttribute(
          "done",
          "Saved " + file.name() + (needsMigration ? ". Its data must now be migrated." : "."));
      return needsMigration ? "redirect:/migration" : "redirect:/policy";
    }
    response.setStatus(HttpServletResponse.SC_CONFLICT);
    model.addAttribute("problem", refusal);
    return show(model);
  }

  @PostMapping("/rebase")
  String rebase(RedirectAttributes next) {
    try {
      draft.rebase();
      next.addFlashAttribute("done", "Your changes now follow theirs. Review them again.");
    } catch (FormlockException e) {
      next.addFlashAttribute("problem", "The two edits do not fit together: " + e.getMessage());
    }
    return "redirect:/policy/review";
  }

  @PostMapping("/discard")
  String discard(RedirectAttributes next) {
    draft.discard();
    next.addFlashAttribute("done", "Your changes were discarded.");
    return "redirect:/policy";
  }

  private List<StoredDataImpact> consequences(PolicyDraft.Snapshot changes) {
    Policy after = file.parse(changes.text());
    return file.valid(changes.base())
        .map(before -> StoredDataImpact.of(before, after))
        .orElse(List.of(StoredDataImpact.unknown()));
  }

  /** What no migration could mend: a policy that applications could not open with their keys. */
  private Optional<String> objection(PolicyDraft.Snapshot changes) {
    Policy after = file.parse(changes.text());
    if (!file.keyring().equals(after.keyring())) {
      return Optional.of(
          "This names another keyring, under which nothing that is stored could be read. The"
              + " console does not change the keyring's path: if the file has moved, edit the"
              + " policy on disk.");
    }
    int newest = Math.max(1, keys.versions().size());
    return after.fields().stream()
        .filter(field -> field.keyVersion() > newest)
        .findFirst()
        .map(
            field ->
                "The field %s pins key %d, which the keyring lacks. 'formlock keys rotate' adds one."
                    .formatted(field.name(), field.keyVersion()));
  }
}
