package io.formlock.format;

import static io.formlock.format.RegexOptions.MAX_LENGTH;
import static io.formlock.format.RegexOptions.MIN_LENGTH;

import io.formlock.regex.Language;
import io.formlock.regex.Ranking;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** The plaintext side of a {@link RegexFormat}: a pattern's matches, or a built-in's values. */
interface Plaintexts {
  static Plaintexts of(Map<String, Object> given) {
    if (!given.containsKey("regex")) {
      return TransformBuiltIns.input(given);
    }
    FormatOptions options =
        new FormatOptions("a regex format", given)
            .allow("regex", "symbols", MIN_LENGTH, MAX_LENGTH);
    return new Matches(RegexOptions.language(RegexOptions.regex(options), options));
  }

  /** Ranks all plaintexts as one set. */
  Ranking ranking();

  Map<String, Object> definition();

  Traits.Side side();

  boolean distinctUnderLooseCollation();

  Optional<String> problem(String value);

  String sample(Random random);

  default String canonical(String value) {
    return value;
  }

  /** The matches of a pattern. */
  record Matches(Language language) implements Plaintexts {
    @Override
    public Ranking ranking() {
      return language.ranking();
    }

    @Override
    public Map<String, Object> definition() {
      return RegexOptions.definition(language);
    }

    @Override
    public Traits.Side side() {
      return RegexTraits.side(language);
    }

    @Override
    public boolean distinctUnderLooseCollation() {
      return RegexTraits.distinctUnderLooseCollation(language);
    }

    @Override
    public Optional<String> problem(String value) {
      return language.problem(value);
    }

    @Override
    public String sample(Random random) {
      return language.sample(random);
    }
  }
}
