package io.formlock.format;

import static io.formlock.format.RegexOptions.MAX_LENGTH;
import static io.formlock.format.RegexOptions.MIN_LENGTH;

import io.formlock.regex.Language;
import io.formlock.regex.Regex;
import io.formlock.regex.Symbols;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Ranks all the values of a built-in format as one set, as an output format needs. On their own the
 * built-ins rank a value only among those of its shape, and leave the shape in the clear.
 */
final class TransformBuiltIns {
  /** These have one shape, so their own ranks will do. */
  private static final Set<String> RANGES =
      Set.of("integer", "decimal", "date", "timestamp", "ipv4");

  /**
   * Frozen: the patterns within which the others are ranked. Cards and SSNs are held to their usual
   * layouts, because every further layout would take room in the output.
   */
  private static final Map<String, String> PATTERNS =
      Map.of(
          "us-ssn",
          "\\d{9}|\\d{3}-\\d{2}-\\d{4}|\\d{3} \\d{2} \\d{4}|\\d{3}\\.\\d{2}\\.\\d{4}",
          "uuid",
          uuid("[0-9a-f]") + "|" + uuid("[0-9A-F]"),
          "iban",
          "[A-Za-z]{2}\\d{2}[0-9A-Za-z -]{11,60}",
          "phone",
          "[0-9 +\\-./(),;#*:=EINOSTXeinostx]{3,64}",
          "digits",
          "[ -@\\[-`{-~]+",
          "email",
          "[^\\x00-\\x1f\\x7f]+@[^\\x00-\\x1f\\x7f]+",
          "text",
          "[\\x00-\\x{10ffff}]+");

  private static final String CARD = "card-number";
  private static final String CARD_LAYOUTS =
      "\\d{12,19}|" + cardGroups(" ") + "|" + cardGroups("-");

  /** Frozen: the digits of nearly every card, and all that seven bytes have room for. */
  private static final int USUAL_CARD_DIGITS = 16;

  private TransformBuiltIns() {}

  static Plaintexts input(Map<String, Object> given) {
    String name = String.valueOf(given.get("format"));
    FormatOptions options = new FormatOptions("format " + name, given);
    if (name.equals(CARD)) {
      return cards(options.allow("format", MIN_LENGTH, MAX_LENGTH));
    }
    String pattern = PATTERNS.get(name);
    if (pattern == null) {
      Format format = BuiltIns.create(given);
      if (RANGES.contains(name) && format instanceof BuiltInFormat range) {
        return new TransformRange(range);
      }
      throw options.error("cannot have an 'output' or be 'randomized'");
    }
    options.allow("format", MIN_LENGTH, MAX_LENGTH);
    Language language = RegexOptions.language(Regex.compile(pattern, Symbols.TEXT), options);
    Map<String, Object> definition = new LinkedHashMap<>(Map.of("format", name));
    definition.putAll(RegexOptions.lengths(language));
    Function<String, Optional<String>> problem =
        name.equals("us-ssn")
            ? unless(
                language, "it is neither nine bare digits nor 3-2-4 with one kind of separator")
            : language::problem;
    return new TransformSubset(Format.named(name), language, definition, problem);
  }

  /** What to take instead of an input for which the output is too small, if it has a usual part. */
  static Optional<Plaintexts> usualPart(Map<String, Object> given) {
    return given.equals(Map.of("format", CARD))
        ? Optional.of(input(Map.of("format", CARD, MAX_LENGTH, USUAL_CARD_DIGITS)))
        : Optional.empty();
  }

  /** A card's length is its number of digits, however they are grouped. */
  private static Plaintexts cards(FormatOptions options) {
    int fewest = CardFormat.RULES.minDigits();
    int most = CardFormat.RULES.maxDigits();
    int min = options.integer(MIN_LENGTH, fewest, most, fewest);
    int max = options.integer(MAX_LENGTH, min, most, most);
    Map<String, Object> definition = new LinkedHashMap<>(Map.of("format", CARD));
    if (min > fewest) {
      definition.put(MIN_LENGTH, min);
    }
    if (max < most) {
      definition.put(MAX_LENGTH, max);
    }
    Language language =
        Language.of("(?=(?:[ -]?\\d){" + min + "," + max + "}$)(?:" + CARD_LAYOUTS + ")");
    String problem =
        "the output has room only for "
            + min
            + " to "
            + max
            + " digits, bare or grouped by spaces or by hyphens in fours, 4-6-4 or 4-6-5";
    return new TransformSubset(Format.named(CARD), language, definition, unless(language, problem));
  }

  private static Function<String, Optional<String>> unless(Language language, String problem) {
    return value -> language.contains(value) ? Optional.empty() : Optional.of(problem);
  }

  /** In fours, or as 4-6-4 and 4-6-5. */
  private static String cardGroups(String separator) {
    return "\\d{4}(?:_\\d{4}){2}(?:_\\d{1,4}|_\\d{4}_\\d{1,3})?|\\d{4}_\\d{6}_\\d{4,5}"
        .replace("_", separator);
  }

  private static String uuid(String digit) {
    return "x{32}|x{8}-x{4}-x{4}-x{4}-x{12}".replace("x", digit);
  }
}
