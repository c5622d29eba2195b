package io.formlock.assistant;

import io.formlock.FormlockException;
import io.formlock.format.Format;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A format that fits some example values. It quotes none of them, except for well-known
 * placeholders and a short prefix that many share.
 *
 * @param options the format's keys in a policy
 * @param pass placeholders among the examples, such as {@code N/A}, for the policy's {@code pass}
 * @param recognized whether the examples look like a known kind of personal data, such as card
 *     numbers, rather than merely fitting the format
 * @param reason what the examples have in common
 */
public record Proposal(
    Map<String, Object> options, List<String> pass, boolean recognized, String reason) {
  private static final Set<String> PLACEHOLDERS =
      Set.of(
          "n/a",
          "n.a.",
          "na",
          "none",
          "null",
          "nil",
          "nan",
          "unknown",
          "undefined",
          "missing",
          "not provided",
          "not available",
          "tbd",
          "redacted",
          "deleted",
          "-",
          "--",
          "---",
          "?");

  /**
   * The formats that take every one of the examples, the best first. The last is {@code text}.
   * Nulls and empty strings are ignored, since every field stores them as they are.
   *
   * @throws FormlockException if no example is left, or not even {@code text} takes them
   */
  public static List<Proposal> from(Collection<? extends @Nullable String> examples) {
    List<String> values = new ArrayList<>();
    List<String> placeholders = new ArrayList<>();
    for (String example : examples) {
      if (example != null && !example.isEmpty()) {
        (isPlaceholder(example) ? placeholders : values).add(example);
      }
    }
    if (values.isEmpty()) {
      throw new FormlockException("there is no example that is not empty or a placeholder");
    }
    List<String> distinct = values.stream().distinct().toList();
    List<Proposal> guesses = new ArrayList<>(BuiltInRecognizer.guess(distinct));
    guesses.addAll(PatternInference.guess(distinct));
    guesses.add(
        guess(
            Map.of("format", "text"),
            "any text; spaces, punctuation and letter case stay visible"));

    List<Proposal> proposals = new ArrayList<>();
    for (Proposal guess : guesses) {
      Format format = guess.format();
      if (distinct.stream().allMatch(format::accepts)) {
        List<String> pass =
            placeholders.stream()
                .distinct()
                .filter(value -> !format.accepts(value))
                .sorted()
                .toList();
        proposals.add(new Proposal(guess.options, pass, guess.recognized, guess.reason));
      }
    }
    if (proposals.isEmpty()) {
      throw new FormlockException(
          "no format takes these examples: one is too long, or is not Unicode text");
    }
    return List.copyOf(proposals);
  }

  /**
   * Whether a value is a common way to write "no value", such as {@code N/A}, and safe to quote.
   */
  public static boolean isPlaceholder(String value) {
    return PLACEHOLDERS.contains(value.toLowerCase(Locale.ROOT));
  }

  /**
   * The known kind of personal data that most of some values look like. Unlike {@link #from}, this
   * puts up with a few that the format would refuse, and is cheap.
   */
  public static Optional<Proposal> recognize(List<String> values) {
    return values.isEmpty()
        ? Optional.empty()
        : BuiltInRecognizer.guess(values).stream().filter(Proposal::recognized).findFirst();
  }

  static Proposal guess(Map<String, Object> options, String reason) {
    return new Proposal(options, List.of(), false, reason);
  }

  /** The proposed format. */
  public Format format() {
    return Format.of(options);
  }

  /** The proposal as lines of a policy's field. */
  public String yaml() {
    Map<String, Object> keys = new LinkedHashMap<>(options);
    if (!pass.isEmpty()) {
      keys.put("pass", pass);
    }
    return PolicyText.of(keys);
  }
}
