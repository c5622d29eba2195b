package io.formlock.format;

import static io.formlock.format.RegexOptions.MAX_LENGTH;
import static io.formlock.format.RegexOptions.MIN_LENGTH;

import io.formlock.fte.Fte;
import io.formlock.regex.Language;
import io.formlock.regex.Ranking;
import io.formlock.regex.Regex;
import io.formlock.regex.Symbols;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the {@code output} option into the language that ciphertext is drawn from. */
final class TransformOutput {
  private static final String ANY_BYTES = ".+";

  private TransformOutput() {}

  static Language of(@Nullable Object output, Ranking input, boolean randomized) {
    Map<?, ?> given = output instanceof Map<?, ?> map ? map : shorthand(output);
    FormatOptions options = new FormatOptions("'output'", given);
    if (given.containsKey("bytes")) {
      int count = options.allow("bytes").integer("bytes", 1, Regex.MAX_LENGTH, 0);
      return Regex.compile(ANY_BYTES, Symbols.BYTES).language(count, count);
    }
    Regex regex =
        RegexOptions.regex(options.allow("regex", "bytes", "symbols", MIN_LENGTH, MAX_LENGTH));
    return given.containsKey(MAX_LENGTH) || regex.longestMatch().isPresent()
        ? RegexOptions.language(regex, options)
        : Fte.shortestOutput(input, regex, RegexOptions.minLength(options), randomized);
  }

  /** As a pattern the word "bytes" would match one value and be refused, so it is free for this. */
  private static Map<String, ?> shorthand(@Nullable Object output) {
    return "bytes".equals(output)
        ? Map.of("regex", ANY_BYTES, "symbols", "bytes")
        : Map.of("regex", output == null ? Fte.DEFAULT_OUTPUT : output);
  }

  static Map<String, Object> definition(Language output) {
    boolean plainBytes =
        output.symbols() == Symbols.BYTES
            && output.pattern().equals(ANY_BYTES)
            && output.lengths().size() == 1;
    return plainBytes ? Map.of("bytes", output.maxLength()) : RegexOptions.definition(output);
  }
}
