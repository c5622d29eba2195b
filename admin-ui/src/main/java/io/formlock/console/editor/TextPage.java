package io.formlock.console.editor;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.FormlockException;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.web.Words;
import io.formlock.policy.PolicyException;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The policy as text, for what the forms do not cover. */
@Controller
@RequestMapping("/policy/text")
class TextPage {
  private final PolicyDraft draft;

  /** What recent pages showed, by its stamp: an edit is applied to that, not to a later text. */
  private final Cache<String, PolicyDraft.Snapshot> shown =
      Caffeine.newBuilder().maximumSize(100).build();

  TextPage(PolicyDraft draft) {
    this.draft = draft;
  }

  @GetMapping
  String show(Model model) {
    PolicyDraft.Snapshot changes = draft.snapshot();
    shown.put(changes.stamp(), changes);
    model.addAttribute("stamp", changes.stamp());
    model.addAttribute("text", changes.text());
    return "text";
  }

  @PostMapping
  String apply(
      @RequestParam String stamp,
      @RequestParam String text,
      Model model,
      HttpServletResponse response) {
    try {
      PolicyDraft.Snapshot from = shown.getIfPresent(stamp);
      if (from == null) {
        throw new FormlockException("this page has expired; copy your text and reload it");
      }
      // A browser sends CRLF, whatever the file has.
      String newline = from.text().contains("\r\n") ? "\r\n" : "\n";
      draft.rewrite(from, "Edit the text", text.replaceAll("\r?\n", newline));
      return "redirect:/policy/review";
    } catch (FormlockException e) {
      response.setStatus(HttpStatus.UNPROCESSABLE_CONTENT.value());
      model.addAttribute("problem", Words.failure(e));
      if (e instanceof PolicyException fault) {
        model.addAttribute("line", fault.line());
      }
      model.addAttribute("stamp", stamp);
      model.addAttribute("text", text);
      return "text";
    }
  }
}
