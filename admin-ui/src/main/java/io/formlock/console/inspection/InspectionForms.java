package io.formlock.console.inspection;

import io.formlock.console.databases.Databases;
import io.formlock.console.jobs.JobPolling;
import io.formlock.console.policy.PolicyDraft;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** Starts scans and checks, and answers the pages that wait for them. */
@Controller
class InspectionForms {
  private final Inspections inspections;
  private final Databases databases;
  private final PolicyDraft draft;

  InspectionForms(Inspections inspections, Databases databases, PolicyDraft draft) {
    this.inspections = inspections;
    this.databases = databases;
    this.draft = draft;
  }

  @PostMapping("/scan")
  String scan(@RequestParam String db, @RequestParam String from) {
    inspections.rescan(databases.named(db));
    return from.equals("policy") ? "redirect:/policy" : "redirect:/coverage";
  }

  @PostMapping("/check")
  String check(@RequestParam String db, @RequestParam String name, RedirectAttributes next) {
    inspections.checkValues(databases.named(db), draft.policy());
    if (name.isEmpty()) {
      return "redirect:/policy";
    }
    next.addAttribute("name", name);
    return "redirect:/policy/field";
  }

  @GetMapping("/scan/progress")
  @Nullable ModelAndView scanProgress(@RequestParam String of, HttpServletResponse response) {
    return JobPolling.answer(
        inspections.suggestions(databases.named(of)).job(), "scanned", response);
  }

  @GetMapping("/check/progress")
  @Nullable ModelAndView checkProgress(@RequestParam String of, HttpServletResponse response) {
    Findings running = inspections.runningCheck(databases.named(of));
    return JobPolling.answer(running == null ? null : running.job(), "checked", response);
  }
}
