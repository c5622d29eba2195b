package io.formlock.console.studio;

import io.formlock.FormlockException;
import io.formlock.assistant.Assistant;
import io.formlock.assistant.Proposal;
import io.formlock.console.databases.Databases;
import io.formlock.console.inspection.Inspections;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.web.FormatText;
import io.formlock.console.web.Words;
import io.formlock.format.Format;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The studio. Whatever is typed travels by POST and is kept nowhere, since it may be real data. */
@Controller
@RequestMapping("/studio")
class StudioPage {
  private final PolicyDraft draft;
  private final Databases databases;
  private final Inspections inspections;

  StudioPage(PolicyDraft draft, Databases databases, Inspections inspections) {
    this.databases = databases;
    this.inspections = inspections;
    this.draft = draft;
  }

  /** Opens a new design, perhaps for a column, or the format of a field. */
  @GetMapping
  String open(
      @RequestParam(defaultValue = "") String field,
      @RequestParam(defaultValue = "") String column,
      Model model,
      RedirectAttributes next) {
    Design design = Design.initial().with("field", field).with("column", column);
    if (!field.isEmpty()) {
      FieldDefinition existing = draft.policy().field(field);
      design = design.showing(existing.format().definition(), existing.pass());
      if (!describes(design, existing)) {
        next.addFlashAttribute(
            "problem", "The studio has no form for this field's options. Edit them here.");
        return "redirect:/policy/text";
      }
    } else if (!column.isEmpty()) {
      design = suggested(design, ColumnName.parse(column));
    }
    return page(design, model);
  }

  /** Starts from what the scan suggests for a column, or else asks for examples. */
  private Design suggested(Design design, ColumnName column) {
    return databases
        .selected()
        .flatMap(database -> inspections.suggestions(database).offer(draft.policy(), column))
        .map(offer -> design.showing(offer.suggestion().options(), offer.suggestion().pass()))
        .orElseGet(() -> design.with("mode", "examples"));
  }

  /** Shows the whole page again, with a chosen proposal carried over for refining. */
  @PostMapping
  String reopen(@RequestParam Map<String, String> inputs, Model model) {
    Design design = new Design(inputs);
    return page(inputs.containsKey("refine") ? design.settled() : design, model);
  }

  @PostMapping("/preview")
  String preview(@RequestParam Map<String, String> inputs, Model model) {
    page(new Design(inputs), model);
    return "studio-preview :: live";
  }

  /** The assistant times each scheme, which takes too long to do at every keystroke. */
  @PostMapping("/schemes")
  String schemes(@RequestParam Map<String, String> inputs, Model model) {
    try {
      Design design = new Design(inputs).settled();
      design
          .shape(Format.of(design.options()))
          .ifPresent(
              shape -> model.addAttribute("advice", Assistant.advise(shape, design.outputShape())));
    } catch (FormlockException e) {
      model.addAttribute("noAdvice", Words.failure(e));
    }
    return "studio-schemes :: schemes";
  }

  @PostMapping("/field")
  String makeField(
      @RequestParam Map<String, String> inputs,
      Model model,
      HttpServletResponse response,
      RedirectAttributes next) {
    Design design = new Design(inputs);
    try {
      next.addAttribute("name", new FieldMaker(draft, design.settled()).make());
      return "redirect:/policy/field";
    } catch (FormlockException e) {
      response.setStatus(HttpStatus.UNPROCESSABLE_CONTENT.value());
      model.addAttribute("problem", Words.failure(e));
      return page(design, model);
    }
  }

  private static boolean describes(Design design, FieldDefinition field) {
    try {
      return Format.of(design.options()).equals(field.format())
          && design.pass().equals(field.pass());
    } catch (FormlockException e) {
      return false;
    }
  }

  private static String page(Design design, Model model) {
    model.addAttribute("design", design);
    model.addAttribute("builtIns", BuiltInChoice.ALL);
    try {
      if (!design.fromExamples()) {
        model.addAttribute("preview", Preview.of(design));
      } else if (!design.examples().isEmpty()) {
        List<Proposal> proposals = Proposal.from(design.examples());
        int choice = design.choice(proposals.size());
        model.addAttribute("proposals", proposals);
        model.addAttribute("choice", choice);
        model.addAttribute(
            "proposalTexts",
            proposals.stream().map(each -> FormatText.of(each.options())).toList());
        model.addAttribute("preview", Preview.of(design.following(proposals.get(choice))));
      }
    } catch (FormlockException e) {
      model.addAttribute("fault", FormatError.of(e));
    }
    return "studio";
  }
}
