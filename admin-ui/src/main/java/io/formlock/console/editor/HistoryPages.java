package io.formlock.console.editor;

import io.formlock.FormlockException;
import io.formlock.console.policy.Diff;
import io.formlock.console.policy.History;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.policy.PolicyFile;
import io.formlock.console.web.Page;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The policy's earlier versions. Restoring one is an edit like any other, and is reviewed. */
@Controller
@RequestMapping("/history")
class HistoryPages {
  private final PolicyFile file;
  private final History history;
  private final PolicyDraft draft;

  HistoryPages(PolicyFile file, History history, PolicyDraft draft) {
    this.file = file;
    this.history = history;
    this.draft = draft;
  }

  @GetMapping
  String list(@RequestParam(defaultValue = "1") int page, Model model) {
    model.addAttribute("current", file.current().number());
    model.addAttribute("page", Page.of(history.numbers(), page).map(history::get));
    return "history";
  }

  @GetMapping("/{number}")
  String show(@PathVariable int number, Model model) {
    History.Version version = history.get(number);
    String before =
        history.numbers().stream()
            .filter(earlier -> earlier < number)
            .findFirst()
            .map(earlier -> history.get(earlier).text())
            .orElse("");
    model.addAttribute("version", version);
    model.addAttribute("isCurrent", version.text().equals(file.current().text()));
    model.addAttribute("diff", Diff.of(before, version.text()));
    return "version";
  }

  @PostMapping("/{number}/restore")
  String restore(@PathVariable int number) {
    PolicyDraft.Snapshot now = draft.snapshot();
    if (!now.notes().isEmpty()) {
      throw new FormlockException("save or discard your changes before you restore a version");
    }
    draft.rewrite(now, "Restore version " + number, history.get(number).text());
    return "redirect:/policy/review";
  }
}
