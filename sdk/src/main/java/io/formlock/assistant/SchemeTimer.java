package io.formlock.assistant;

import io.formlock.InvalidValueException;
import io.formlock.format.FormatCipher;
import io.formlock.fte.Fte;
import io.formlock.regex.Language;
import io.formlock.regex.Regex;
import io.formlock.regex.Symbols;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Times a scheme briefly. */
final class SchemeTimer {
  private static final long NANOS_PER_SCHEME = Duration.ofMillis(30).toNanos();
  private static final int VALUES = 8;
  private static final int MIN_ROUNDS = 2;
  private static final int WARM_UP_ROUNDS = 300;
  private static final byte[] KEY = new byte[32];
  private static final byte[] NO_TWEAK = {};

  // Otherwise the first scheme would pay for loading and compiling the code that all of them run.
  static {
    String pattern = "[a-z]{2}\\d{7}";
    for (Regex regex :
        List.of(Regex.compile(pattern, Symbols.TEXT), Regex.compileToNfa(pattern, Symbols.TEXT))) {
      Language language = regex.language();
      new SchemeTimer(Fte.preserving(language), language).best(WARM_UP_ROUNDS, 0);
    }
  }

  private final FormatCipher cipher;
  private final List<String> values;

  SchemeTimer(Fte fte, Language plain) {
    cipher = fte.cipher(KEY);
    Random random = new Random(0);
    values = Stream.generate(() -> plain.sample(random)).limit(VALUES).toList();
  }

  double microsecondsPerValue() {
    return best(MIN_ROUNDS, NANOS_PER_SCHEME) / 1000.0 / VALUES;
  }

  /** The quickest of many short rounds, which discounts set-up and other processes. */
  private long best(int minRounds, long minNanos) {
    long best = Long.MAX_VALUE;
    long start = System.nanoTime();
    long now = start;
    for (int round = 0; round < minRounds || now - start < minNanos; round++) {
      long before = now;
      for (String value : values) {
        attempt(value);
      }
      now = System.nanoTime();
      best = Math.min(best, now - before);
    }
    return best;
  }

  private void attempt(String value) {
    try {
      cipher.encrypt(value, NO_TWEAK);
    } catch (InvalidValueException noCiphertext) {
      // The failure probability reports this; a failed walk takes time like any other.
    }
  }
}
