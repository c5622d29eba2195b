package io.formlock.assistant;

import io.formlock.format.Format;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Recognizes the built-in formats' kinds of value. The tests are much stricter than the formats,
 * which accept all that a real column might hold.
 */
final class BuiltInRecognizer {
  /** Real columns hold a few mistyped values. */
  private static final double MIN_SHARE = 0.8;

  /** A proposed range is this many digits wider than the examples. */
  private static final int SPARE_DIGITS = 2;

  private static final int MAX_NUMBER_LENGTH = 60;

  private record Kind(String format, boolean personal, Predicate<String> test, String reason) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("email", true, like("[^@\\s]+@[^@\\s]+\\.[^@\\s.]{2,}"), "email addresses"),
          new Kind(
              "iban",
              true,
              like("[A-Za-z]{2}\\d\\d[0-9A-Za-z -]{11,60}").and(BuiltInRecognizer::passesMod97),
              "IBANs with valid check digits"),
          new Kind(
              "card-number",
              true,
              like("[2-6](?:[ -]?\\d){12,18}").and(BuiltInRecognizer::passesLuhn),
              "card numbers that pass the Luhn check"),
          new Kind(
              "us-ssn",
              true,
              like("\\d{3}([ -])\\d{2}\\1\\d{4}"),
              "digits grouped as in a US Social Security number"),
          new Kind("ipv4", true, like("\\d{1,3}(?:\\.\\d{1,3}){3}"), "IPv4 addresses"),
          new Kind(
              "phone",
              true,
              like("(?:\\+\\d|\\(\\d{2,5}\\)|(?:1[ .-])?\\d{3}[ .-]\\d{3}[ .-]\\d{4}|0\\d{1,4}[ /]\\d{2}).*")
                  .and(value -> digits(value).length() >= 7),
              "telephone numbers"),
          new Kind(
              "uuid", false, like("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"), "UUIDs"),
          new Kind("date", false, like("\\d{4}-\\d\\d-\\d\\d"), "dates"));

  private BuiltInRecognizer() {}

  /** Guesses, which may yet refuse some of the values. */
  static List<Proposal> guess(List<String> values) {
    List<Proposal> guesses = new ArrayList<>();
    for (Kind kind : KINDS) {
      Format format = Format.named(kind.format());
      // The format goes first, to keep very long values away from the patterns.
      if (values.stream().filter(format::accepts).filter(kind.test()).count()
          >= MIN_SHARE * values.size()) {
        guesses.add(
            new Proposal(
                Map.of("format", kind.format()), List.of(), kind.personal(), kind.reason()));
      }
    }
    String first = values.get(0);
    int scale = first.contains(".") ? first.length() - first.indexOf('.') - 1 : 0;
    if (values.stream()
        .allMatch(like("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?"))) {
      guesses.add(
          Proposal.guess(
              Format.named("timestamp").with("scale", scale).definition(), "timestamps"));
    }
    if (values.stream().allMatch(value -> value.length() <= MAX_NUMBER_LENGTH)
        && values.stream().allMatch(like("-?(?:0|[1-9]\\d*)(?:\\.\\d+)?"))
        && (scale > 0 || values.stream().anyMatch(value -> value.startsWith("-")))) {
      guesses.add(number(values, scale));
    }
    return guesses;
  }

  private static Proposal number(List<String> values, int scale) {
    int digits =
        values.stream()
            .map(BigDecimal::new)
            .mapToInt(n -> n.precision() - n.scale())
            .max()
            .orElseThrow();
    String max =
        "9".repeat(Math.max(digits, 0) + SPARE_DIGITS) + (scale > 0 ? "." + "9".repeat(scale) : "");
    Map<String, Object> options =
        scale > 0
            ? Map.of("format", "decimal", "min", "-" + max, "max", max, "scale", scale)
            : Map.of("format", "integer", "min", "-" + max, "max", max);
    return Proposal.guess(
        Format.of(options).definition(),
        "numbers; the range is a hundred times the examples', so set it to the column's");
  }

  private static Predicate<String> like(String pattern) {
    return Pattern.compile(pattern).asMatchPredicate();
  }

  private static String digits(String value) {
    return value.replaceAll("\\D", "");
  }

  private static boolean passesLuhn(String value) {
    String digits = digits(value);
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int term = (digits.charAt(i) - '0') * ((digits.length() - i) % 2 == 0 ? 2 : 1);
      sum += term / 10 + term % 10;
    }
    return sum % 10 == 0;
  }

  private static boolean passesMod97(String value) {
    String iban = value.replaceAll("[ -]", "");
    String number =
        (iban.substring(4) + iban.substring(0, 4))
            .chars()
            .mapToObj(c -> Integer.toString(Character.digit(c, 36)))
            .collect(Collectors.joining());
    return new BigInteger(number).mod(BigInteger.valueOf(97)).equals(BigInteger.ONE);
  }
}
