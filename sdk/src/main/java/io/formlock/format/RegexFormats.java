package io.formlock.format;

import static io.formlock.format.RegexOptions.MAX_LENGTH;
import static io.formlock.format.RegexOptions.MIN_LENGTH;

import io.formlock.fte.Fte;
import io.formlock.regex.Language;
import io.formlock.regex.Ranking;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the formats that have a regex, an output format or a randomized ciphertext. */
final class RegexFormats {
  private static final int SAMPLES_TO_CHECK_KEEP = 64;

  private RegexFormats() {}

  static boolean handles(Map<String, ?> options) {
    return options.containsKey("regex")
        || options.containsKey("output")
        || options.containsKey("randomized");
  }

  static Format create(Map<String, ?> given) {
    FormatOptions options = new FormatOptions("a field", given);
    if (given.containsKey("regex") && given.containsKey("format")) {
      throw options.error("takes 'format' or 'regex', not both");
    }
    for (String name : new String[] {"output", "randomized"}) {
      if (given.containsKey(name) && given.get(name) == null) {
        throw options.error("needs a value for '" + name + "'");
      }
    }
    boolean randomized = RegexOptions.choice(options, "randomized", "false", "true").equals("true");
    if (randomized || given.containsKey("output")) {
      return transforming(given, randomized);
    }
    Map<String, Object> rest = new LinkedHashMap<>(given);
    rest.remove("randomized");
    return given.containsKey("regex") ? preserving(rest) : BuiltIns.create(rest);
  }

  private static Format preserving(Map<String, Object> given) {
    FormatOptions options =
        new FormatOptions("a regex format", given)
            .allow("regex", "symbols", "length", MIN_LENGTH, MAX_LENGTH, "keep");
    boolean hidesLength = RegexOptions.choice(options, "length", "keep", "hide").equals("hide");
    Language language = RegexOptions.language(RegexOptions.regex(options), options);
    Keep keep = Keep.of(options, language.maxLength() - 1);
    Map<String, Object> definition = RegexOptions.definition(language);
    Fte fte;
    String reveals;
    if (!keep.equals(Keep.NOTHING)) {
      if (hidesLength) {
        throw options.error("takes 'keep' or 'length: hide', not both");
      }
      fte = Fte.keeping(language, keep.first(), keep.last());
      if (hidesNothing(fte, language)) {
        throw options.error("keeps every character that can vary, so nothing would be encrypted");
      }
      keep.define(definition);
      reveals = "length" + keep.describe("characters");
    } else if (hidesLength) {
      fte = Fte.hidingLength(language);
      definition.put("length", "hide");
      reveals = "which values are equal";
    } else {
      fte = Fte.preserving(language);
      reveals = fte.keepsLength() ? "length" : "length, except where short lengths are pooled";
    }
    return new RegexFormat(
        given, new Plaintexts.Matches(language), language, fte, definition, reveals);
  }

  private static boolean hidesNothing(Fte fte, Language language) {
    Random random = new Random(0);
    return Stream.generate(() -> fte.domainSize(language.sample(random)))
        .limit(SAMPLES_TO_CHECK_KEEP)
        .allMatch(BigInteger.ONE::equals);
  }

  private static Format transforming(Map<String, ?> given, boolean randomized) {
    FormatOptions options = new FormatOptions("a field with 'output' or 'randomized'", given);
    if (given.containsKey("keep")) {
      throw options.error("keeps nothing in the clear, so it takes no 'keep'");
    }
    if (RegexOptions.choice(options, "length", "hide", "keep").equals("keep")) {
      throw options.error("always hides length, so it takes no 'length: keep'");
    }
    Map<String, Object> inputOptions = new LinkedHashMap<>(given);
    inputOptions.keySet().removeAll(Set.of("length", "output", "randomized"));
    Plaintexts input = Plaintexts.of(inputOptions);
    Language output = TransformOutput.of(given.get("output"), input.ranking(), randomized);
    if (!Fte.hasRoom(input.ranking(), output.ranking(), randomized)) {
      input = TransformBuiltIns.usualPart(inputOptions).orElse(input);
    }
    Ranking plain = input.ranking();
    Fte fte =
        randomized
            ? Fte.randomized(plain, output.ranking())
            : Fte.transforming(plain, output.ranking());
    fte.checkFitForStorage();

    Map<String, Object> definition = new LinkedHashMap<>(input.definition());
    definition.put("output", Collections.unmodifiableMap(TransformOutput.definition(output)));
    if (randomized) {
      definition.put("randomized", true);
    }
    String reveals = randomized ? "nothing but that there is a value" : "which values are equal";
    return new RegexFormat(given, input, output, fte, definition, reveals);
  }
}
