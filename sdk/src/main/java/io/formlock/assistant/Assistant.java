package io.formlock.assistant;

import io.formlock.FieldCipher;
import io.formlock.FormlockException;
import io.formlock.assistant.Advice.Length;
import io.formlock.assistant.Advice.Recommendation;
import io.formlock.assistant.Advice.Sample;
import io.formlock.assistant.Advice.Strength;
import io.formlock.assistant.Advice.Trial;
import io.formlock.format.Format;
import io.formlock.format.Traits;
import io.formlock.format.ValueType;
import io.formlock.fte.Pool;
import io.formlock.fte.Scheme;
import io.formlock.fte.Sizes;
import io.formlock.regex.Language;
import io.formlock.regex.Regex;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Weighs a pattern: how strong it is, which schemes can encrypt it at what cost, and which to use.
 */
public final class Assistant {
  private static final int SAMPLES = 5;
  private static final int DIAGRAM_STATES = 120;
  private static final int STRONG_BITS = 40;
  private static final SecureRandom KEYS = new SecureRandom();

  private final Shape input;
  private final @Nullable Shape output;
  private final Language language;
  private final SchemeTrials trials;

  private Assistant(Shape input, @Nullable Shape output) {
    this.input = input;
    this.output = output;
    language = input.language(input.compile());
    trials = new SchemeTrials(input, language, output);
  }

  /**
   * Advice on encrypting a pattern's matches among themselves.
   *
   * @throws io.formlock.regex.RegexException if the pattern cannot be a format
   */
  public static Advice advise(String pattern) {
    return advise(Shape.text(pattern), null);
  }

  /**
   * Advice on encrypting one shape into another, or into itself if the output is null. Each
   * feasible scheme is timed for a few hundredths of a second.
   *
   * @throws io.formlock.regex.RegexException if either pattern cannot be a format
   * @throws FormlockException if no scheme is feasible
   */
  public static Advice advise(Shape input, @Nullable Shape output) {
    return new Assistant(input, output).advice();
  }

  private Advice advice() {
    Map<Scheme, Trial> schemes = trials.run();
    Scheme scheme = choose(schemes);
    Format format = Format.of(options(scheme));
    byte[] key = new byte[32];
    KEYS.nextBytes(key);
    FieldCipher cipher = FieldCipher.of(key, format);
    List<Sample> samples =
        format.samples(SAMPLES, 0).stream()
            .map(value -> new Sample(value, Objects.requireNonNull(cipher.encrypt(value))))
            .toList();
    Traits.Side stored = format.traits().stored();
    String type = stored.type() == ValueType.BYTES ? "VARBINARY" : "VARCHAR";
    BigInteger size = language.ranking().size();
    return new Advice(
        input.pattern(),
        Sizes.describe(size),
        Sizes.bits(size),
        samples,
        lengths(),
        List.copyOf(schemes.values()),
        new Recommendation(
            scheme.toString(),
            format.definition(),
            PolicyText.of(format.definition()),
            stored.maxLength(),
            type + "(" + stored.maxLength() + ")",
            reason(scheme, schemes)),
        warnings(format, scheme),
        language.regex().diagram(DIAGRAM_STATES));
  }

  /** The deterministic scheme for what was asked, since only that can be searched; else another. */
  private Scheme choose(Map<Scheme, Trial> schemes) {
    Scheme preserving = trials.preserving();
    List<Scheme> preferred =
        output == null
            ? List.of(preserving, trials.transforming(true))
            : List.of(trials.transforming(false), trials.transforming(true), preserving);
    return preferred.stream()
        .filter(scheme -> trial(schemes, scheme).feasible())
        .findFirst()
        .orElseThrow(
            () ->
                new FormlockException(
                    "no scheme is feasible: " + trial(schemes, preferred.get(0)).problem()));
  }

  private Map<String, Object> options(Scheme scheme) {
    Map<String, Object> options = new LinkedHashMap<>(input.options());
    if (scheme.transforms() && output != null) {
      options.put("output", output.options());
    }
    options.put("randomized", scheme.randomized());
    return options;
  }

  private String reason(Scheme scheme, Map<Scheme, Trial> schemes) {
    Scheme wanted = output == null ? trials.preserving() : trials.transforming(false);
    if (scheme != wanted) {
      return wanted
          + " is not feasible: "
          + trial(schemes, wanted).problem()
          + ". "
          + scheme
          + " is.";
    }
    Trial randomized = trial(schemes, trials.transforming(true));
    return (scheme.transforms()
            ? "Every value fits the output format."
            : "Ciphertext matches the same pattern, so the column keeps its type.")
        + " Equal values get equal ciphertext, so lookups, joins and unique keys use the index."
        + (randomized.feasible() && randomized.cost() != null
            ? " If the column is never searched, 'randomized: true' hides equality and detects"
                + " tampering, at a width of "
                + randomized.cost().width()
                + "."
            : "");
  }

  private static Trial trial(Map<Scheme, Trial> schemes, Scheme scheme) {
    return Objects.requireNonNull(schemes.get(scheme));
  }

  private List<Length> lengths() {
    List<Length> lengths = new ArrayList<>();
    for (Pool pool : Pool.of(language)) {
      double poolBits = Sizes.bits(pool.size());
      Strength strength =
          pool.isSmall() ? Strength.WEAK : poolBits < STRONG_BITS ? Strength.FAIR : Strength.STRONG;
      for (int length = pool.minLength(); length <= pool.maxLength(); length++) {
        BigInteger count = language.count(length);
        if (count.signum() > 0) {
          lengths.add(
              new Length(
                  length,
                  Sizes.describe(count),
                  Sizes.bits(count),
                  pool.minLength(),
                  pool.maxLength(),
                  poolBits,
                  strength));
        }
      }
    }
    return List.copyOf(lengths);
  }

  private List<String> warnings(Format format, Scheme scheme) {
    List<String> warnings = new ArrayList<>();
    Traits traits = format.traits();
    if (traits.deterministic() && language.ranking().size().compareTo(Pool.MIN_SIZE) < 0) {
      warnings.add(
          "With under a million values, how often each occurs may give it away, and anyone who can"
              + " add rows can list them all. Only a randomized field prevents that.");
    }
    if (!scheme.transforms() && !traits.keepsLength()) {
      warnings.add(
          "Lengths with under a million values are pooled, so such a value's ciphertext may be"
              + " longer or shorter than the value.");
    }
    if (input.maxLength() == null && language.regex().longestMatch().isEmpty()) {
      warnings.add(
          "The pattern has no greatest length, so values are limited to "
              + Regex.DEFAULT_MAX_LENGTH
              + ". Set max-length to the column's width.");
    }
    if (traits.stored().canEndInSpace()) {
      warnings.add("A ciphertext can end in a space, which a CHAR column would lose. Use VARCHAR.");
    }
    if (traits.deterministic() && traits.looseMatch() == Traits.LooseMatch.UNSAFE) {
      warnings.add(
          "A collation that ignores case, accents or trailing spaces compares these ciphertexts"
              + " differently from their values. To use an index, give the column a binary"
              + " collation or set 'match: exact'.");
    }
    if (scheme.inputByNfa() || scheme.outputByNfa()) {
      warnings.add(
          "A pattern is ranked by NFA, so ciphertext depends on how it is written: another"
              + " spelling of the same pattern will not decrypt it.");
    }
    return List.copyOf(warnings);
  }
}
