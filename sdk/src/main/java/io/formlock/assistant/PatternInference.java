package io.formlock.assistant;

import io.formlock.regex.CodePointSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Infers a pattern for codes and numbers from their runs of digits, letters and punctuation. */
final class PatternInference {
  private static final int MAX_CODE_LENGTH = 64;
  private static final int MAX_LAYOUTS = 3;
  private static final int MAX_PREFIX_LENGTH = 4;

  /** Fewer values could share their first letters by chance. */
  private static final int MIN_VALUES_FOR_PREFIX = 5;

  private static final Pattern RUN = Pattern.compile("\\d+|[A-Z]+|[a-z]+|.");
  private static final Pattern CODE =
      Pattern.compile("(?=.*\\d|[A-Z]+$)[ -~]{1," + MAX_CODE_LENGTH + "}");
  private static final Pattern PROSE = Pattern.compile(" [A-Za-z][a-z]{2}|[a-z]{3} ");
  private static final Pattern DIGITS_AND_PUNCTUATION = Pattern.compile("[^A-Za-z]+");

  private PatternInference() {}

  static List<Proposal> guess(List<String> values) {
    if (!values.stream().allMatch(CODE.asMatchPredicate())
        || values.stream().anyMatch(PROSE.asPredicate())) {
      return List.of();
    }
    Map<List<String>, List<List<String>>> layouts =
        new TreeMap<>(Comparator.comparing(List::toString));
    for (String value : values) {
      List<String> runs = RUN.matcher(value).results().map(MatchResult::group).toList();
      List<String> classes = runs.stream().map(run -> classOf(run.charAt(0)).toString()).toList();
      layouts.computeIfAbsent(classes, unused -> new ArrayList<>()).add(runs);
    }
    List<Proposal> guesses = new ArrayList<>();
    // Where most values have a layout of their own, the next value will too.
    if (layouts.size() <= MAX_LAYOUTS
        && (layouts.size() == 1 || 2 * layouts.size() <= values.size())) {
      String pattern =
          layouts.values().stream().map(PatternInference::pattern).collect(Collectors.joining("|"));
      guesses.add(
          Proposal.guess(
              Map.of("regex", pattern),
              layouts.size() == 1 ? "codes that share one layout" : "codes in a few layouts"));
    }
    if (values.stream().allMatch(DIGITS_AND_PUNCTUATION.asMatchPredicate())) {
      guesses.add(
          Proposal.guess(
              Map.of("format", "digits"), "digits, perhaps with separators, at any length"));
    } else {
      CodePointSet alphabet =
          CodePointSet.union(
              values.stream()
                  .flatMapToInt(String::chars)
                  .distinct()
                  .mapToObj(PatternInference::classOf)
                  .toList());
      guesses.add(
          Proposal.guess(
              Map.of("regex", alphabet + count(values)), "codes drawn from one alphabet"));
    }
    return guesses.stream().distinct().toList();
  }

  private static String pattern(List<List<String>> values) {
    return IntStream.range(0, values.get(0).size())
        .mapToObj(
            index ->
                column(
                    values.stream().map(runs -> runs.get(index)).toList(),
                    index == 0 && values.get(0).size() > 1))
        .collect(Collectors.joining());
  }

  private static String column(List<String> runs, boolean leads) {
    String first = runs.get(0);
    boolean prefix =
        leads
            && runs.size() >= MIN_VALUES_FOR_PREFIX
            && first.matches("[A-Za-z]{1," + MAX_PREFIX_LENGTH + "}")
            && runs.stream().allMatch(first::equals);
    return prefix ? first : classOf(first.charAt(0)) + count(runs);
  }

  private static String count(Collection<String> runs) {
    IntSummaryStatistics lengths = runs.stream().mapToInt(String::length).summaryStatistics();
    if (lengths.getMin() < lengths.getMax()) {
      return "{" + lengths.getMin() + "," + lengths.getMax() + "}";
    }
    return lengths.getMax() == 1 ? "" : "{" + lengths.getMax() + "}";
  }

  private static CodePointSet classOf(int c) {
    for (String range : List.of("09", "AZ", "az")) {
      if (c >= range.charAt(0) && c <= range.charAt(1)) {
        return CodePointSet.range(range.charAt(0), range.charAt(1));
      }
    }
    return CodePointSet.of(c);
  }
}
