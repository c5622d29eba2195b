package io.formlock.cli;

import static java.util.stream.Collectors.joining;

import io.formlock.assistant.Advice;
import io.formlock.assistant.Proposal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lays out the assistant's findings for a terminal. */
final class AdviceText {
  /** Of more lengths than this, the first ones and the last are shown. */
  private static final int MAX_LENGTHS = 12;

  private static final int MAX_SAMPLE_LENGTH = 70;
  private static final String GAP = System.lineSeparator().repeat(2);

  private AdviceText() {}

  static String of(Advice advice) {
    Advice.Recommendation recommended = advice.recommendation();
    List<String> parts = new ArrayList<>();
    parts.add(
        format(
            "%s %s (%.1f bits), ranked on %s with %,d states",
            advice.size(),
            advice.diagram().deterministic() ? "values" : "paths",
            advice.bits(),
            advice.diagram().deterministic() ? "a DFA" : "an NFA",
            advice.diagram().totalStates()));
    parts.add(samples(advice.samples()));
    parts.add(lengths(advice.lengths()));
    parts.add(schemes(advice.schemes()));
    parts.add(
        format("Recommended: %s, in a column of %s", recommended.scheme(), recommended.column()));
    parts.add(recommended.yaml().indent(4).stripTrailing());
    parts.add(recommended.reason());
    advice.warnings().forEach(warning -> parts.add("Note: " + warning));
    return String.join(GAP, parts);
  }

  static String of(List<Proposal> proposals) {
    return proposals.stream()
        .map(proposal -> format("# %s%n%s", proposal.reason(), proposal.yaml().stripTrailing()))
        .collect(joining(GAP));
  }

  private static String samples(List<Advice.Sample> samples) {
    TextTable table = new TextTable("SAMPLE", "CIPHERTEXT (RANDOM KEY)");
    samples.forEach(
        sample -> table.row(shortened(sample.plaintext()), shortened(sample.ciphertext())));
    return table.toString();
  }

  /** Random code points include those that reorder a line, so the invisible ones are masked. */
  private static String shortened(String sample) {
    String visible = sample.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
    return visible.codePointCount(0, visible.length()) <= MAX_SAMPLE_LENGTH
        ? visible
        : visible.substring(0, visible.offsetByCodePoints(0, MAX_SAMPLE_LENGTH)) + "...";
  }

  private static String lengths(List<Advice.Length> lengths) {
    TextTable table = new TextTable("LENGTH", "VALUES", "BITS", "STRENGTH", "POOL");
    for (int i = 0; i < lengths.size(); i++) {
      Advice.Length length = lengths.get(i);
      if (i < MAX_LENGTHS || i == lengths.size() - 1) {
        table.row(
            length.length(),
            length.size(),
            format("%.1f", length.bits()),
            length.strength().name().toLowerCase(Locale.ROOT),
            length.poolMinLength() == length.poolMaxLength()
                ? ""
                : format(
                    "lengths %d to %d, %.1f bits",
                    length.poolMinLength(), length.poolMaxLength(), length.poolBits()));
      } else if (i == MAX_LENGTHS) {
        table.row("...", "", "", "", "");
      }
    }
    return table.toString();
  }

  private static String schemes(List<Advice.Trial> trials) {
    TextTable table = new TextTable("SCHEME", "MEMORY", "PER VALUE", "FAILURE", "WIDTH", "VERDICT");
    Map<String, String> firstWithProblem = new HashMap<>();
    for (Advice.Trial trial : trials) {
      Advice.Cost cost = trial.cost();
      String verdict = trial.automatic() ? "feasible" : "feasible in the SDK only";
      if (!trial.feasible()) {
        String earlier = firstWithProblem.putIfAbsent(trial.problem(), trial.scheme());
        verdict = "no: " + (earlier == null ? trial.problem() : "as for " + earlier);
      }
      if (cost == null) {
        table.row(trial.scheme(), "-", "-", "-", "-", verdict);
      } else {
        table.row(
            trial.scheme(),
            format("%,.1f KB", cost.memoryBytes() / 1024.0),
            format("%,.1f us", cost.microseconds()),
            cost.failureProbability() == 0 ? "0" : format("%.1e", cost.failureProbability()),
            cost.width(),
            verdict);
      }
    }
    return table.toString();
  }

  private static String format(String template, Object... arguments) {
    return String.format(Locale.ROOT, template, arguments);
  }
}
