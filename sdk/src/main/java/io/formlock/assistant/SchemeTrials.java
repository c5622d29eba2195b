package io.formlock.assistant;

import io.formlock.FormlockException;
import io.formlock.assistant.Advice.Cost;
import io.formlock.assistant.Advice.Trial;
import io.formlock.fte.Fte;
import io.formlock.fte.Scheme;
import io.formlock.regex.Language;
import io.formlock.regex.Regex;
import io.formlock.regex.RegexException;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds each scheme for the formats, and times those that can run. */
final class SchemeTrials {
  private final Shape input;
  private final Language language;
  private final boolean outputGiven;
  private final Shape output;
  private final Regex outputRegex;

  SchemeTrials(Shape input, Language language, @Nullable Shape output) {
    this.input = input;
    this.language = language;
    outputGiven = output != null;
    this.output = output != null ? output : Shape.text(Fte.DEFAULT_OUTPUT);
    outputRegex = this.output.compile();
  }

  /** The scheme that a policy without an output runs. */
  Scheme preserving() {
    return Scheme.preserving(language.regex().byNfa());
  }

  /** The scheme that a policy with this output runs. */
  Scheme transforming(boolean randomized) {
    return Scheme.transforming(language.regex().byNfa(), outputRegex.byNfa(), randomized);
  }

  /** All ten schemes or, with no output, the two that need none and the default randomized one. */
  Map<Scheme, Trial> run() {
    Map<Scheme, Trial> trials = new EnumMap<>(Scheme.class);
    for (Scheme scheme : Scheme.values()) {
      if (outputGiven || !scheme.transforms() || scheme == transforming(true)) {
        trials.put(scheme, trial(scheme));
      }
    }
    return trials;
  }

  private Trial trial(Scheme scheme) {
    boolean automatic = scheme == preserving() || scheme == transforming(scheme.randomized());
    Cost cost = null;
    try {
      Regex regex = ranked(input, language.regex(), scheme.inputByNfa());
      Language plain = regex.equals(language.regex()) ? language : input.language(regex);
      Language stored = scheme.transforms() ? stored(plain, scheme) : plain;
      Fte fte = fte(scheme, plain, stored);
      long memory = plain.tableBytes() + (scheme.transforms() ? stored.tableBytes() : 0);
      cost =
          new Cost(
              memory,
              new SchemeTimer(fte, plain).microsecondsPerValue(),
              fte.failureProbability(),
              stored.maxLength());
      fte.checkFitForStorage();
      return new Trial(scheme.toString(), automatic, null, cost);
    } catch (FormlockException e) {
      String problem = e instanceof RegexException fault ? fault.reason() : e.getMessage();
      return new Trial(scheme.toString(), automatic, problem, cost);
    }
  }

  private Language stored(Language plain, Scheme scheme) {
    Regex regex = ranked(output, outputRegex, scheme.outputByNfa());
    return output.maxLength() == null && regex.longestMatch().isEmpty()
        ? Fte.shortestOutput(plain.ranking(), regex, output.minLength(), scheme.randomized())
        : output.language(regex);
  }

  private static Regex ranked(Shape shape, Regex automatic, boolean byNfa) {
    if (automatic.byNfa() == byNfa) {
      return automatic;
    } else if (byNfa) {
      return shape.compileToNfa();
    }
    throw new FormlockException("the DFA has too many states");
  }

  private static Fte fte(Scheme scheme, Language plain, Language stored) {
    if (!scheme.transforms()) {
      return Fte.preserving(plain);
    }
    return scheme.randomized()
        ? Fte.randomized(plain.ranking(), stored.ranking())
        : Fte.transforming(plain.ranking(), stored.ranking());
  }
}
