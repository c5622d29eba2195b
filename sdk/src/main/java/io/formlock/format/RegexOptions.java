package io.formlock.format;

import io.formlock.regex.Language;
import io.formlock.regex.Regex;
import io.formlock.regex.Symbols;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads and writes the options that describe a language: a pattern, its symbols and lengths. */
final class RegexOptions {
  static final String MIN_LENGTH = "min-length";
  static final String MAX_LENGTH = "max-length";

  private RegexOptions() {}

  static Regex regex(FormatOptions options) {
    Object pattern = options.get("regex");
    if (pattern == null || pattern instanceof Map || pattern instanceof List) {
      throw options.error("needs a pattern, in quotes, for 'regex'");
    }
    boolean bytes = choice(options, "symbols", "text", "bytes").equals("bytes");
    return Regex.compile(pattern.toString(), bytes ? Symbols.BYTES : Symbols.TEXT);
  }

  /** The matches that the length options allow. */
  static Language language(Regex regex, FormatOptions options) {
    int min = minLength(options);
    int max = options.integer(MAX_LENGTH, min, Regex.MAX_LENGTH, regex.defaultMaxLength());
    return regex.language(min, max);
  }

  static int minLength(FormatOptions options) {
    return options.integer(MIN_LENGTH, 1, Regex.MAX_LENGTH, 1);
  }

  /** The options that give this language. A length that the pattern implies is left out. */
  static Map<String, Object> definition(Language language) {
    Map<String, Object> definition = new LinkedHashMap<>();
    definition.put("regex", language.pattern());
    if (language.symbols() == Symbols.BYTES) {
      definition.put("symbols", "bytes");
    }
    definition.putAll(lengths(language));
    return definition;
  }

  static Map<String, Object> lengths(Language language) {
    Map<String, Object> lengths = new LinkedHashMap<>();
    if (language.minLength() > Math.max(1, language.regex().shortestMatch())) {
      lengths.put(MIN_LENGTH, language.minLength());
    }
    if (language.maxLength() != language.regex().longestMatch().orElse(-1)) {
      lengths.put(MAX_LENGTH, language.maxLength());
    }
    return lengths;
  }

  /** An option that is one of two words, the first being its default. */
  static String choice(FormatOptions options, String name, String usual, String other) {
    String text = options.text(name);
    String word = text == null ? usual : text.toLowerCase(Locale.ROOT);
    if (!word.equals(usual) && !word.equals(other)) {
      throw options.error("needs " + usual + " or " + other + " for '" + name + "', not " + text);
    }
    return word;
  }
}
