package io.formlock.format;

import io.formlock.InvalidValueException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A format that ranks its values by rules of its own, not through an automaton. */
abstract class BuiltInFormat extends Format {
  private final String name;

  BuiltInFormat(String name) {
    this.name = name;
  }

  /** The name in a policy, which is also the first part of every tweak. */
  final String name() {
    return name;
  }

  /** Takes a value apart, or throws {@link #invalid}. */
  abstract RankedValue rank(String value);

  /** Throws {@link #invalid} for just the values that {@link #rank} does. */
  void check(String value) {
    rank(value);
  }

  /** Adds the options that this format has, if any, to its definition. */
  void define(Map<String, Object> definition) {}

  @Override
  public final Map<String, Object> definition() {
    Map<String, Object> definition = new LinkedHashMap<>();
    definition.put("format", name);
    define(definition);
    return Collections.unmodifiableMap(definition);
  }

  @Override
  public final Optional<String> problem(String value) {
    try {
      check(value);
      return Optional.empty();
    } catch (InvalidValueException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  @Override
  public final BigInteger domainSize(String value) {
    return rank(value).shape().size();
  }

  @Override
  public final FormatCipher cipher(byte[] key) {
    return new BuiltInCipher(this, key);
  }

  /** {@code fault} follows "it", and must not quote any part of the value. */
  final InvalidValueException invalid(String fault) {
    return new InvalidValueException("the value is outside the format " + name + ": it " + fault);
  }

  final void checkLength(String value, int maxLength) {
    if (value.isEmpty()) {
      throw invalid("is empty");
    }
    if (value.length() > maxLength && value.codePointCount(0, value.length()) > maxLength) {
      throw invalid("is longer than " + maxLength + " characters");
    }
  }

  /** A template with each {@code #} replaced by a digit and each {@code ?} by a letter. */
  static String fill(String template, Random random) {
    char[] chars = template.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] == '#') {
        chars[i] = (char) ('0' + random.nextInt(10));
      } else if (chars[i] == '?') {
        chars[i] = (char) ('a' + random.nextInt(26));
      }
    }
    return new String(chars);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
