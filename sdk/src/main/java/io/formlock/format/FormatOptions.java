package io.formlock.format;

import io.formlock.FormlockException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A format's options as a policy or a caller gave them, read with errors that name the option. */
final class FormatOptions {
  private final String owner;
  private final Map<?, ?> values;

  /** {@code owner} starts every message, as in "format date". */
  FormatOptions(String owner, Map<?, ?> values) {
    this.owner = owner;
    this.values = values;
  }

  /** Refuses any option but these, so that a misspelt one is never ignored. */
  FormatOptions allow(String... names) {
    List<String> allowed = List.of(names);
    for (Object name : values.keySet()) {
      if (!allowed.contains(String.valueOf(name))) {
        throw error("has no option '" + name + "'; it takes " + String.join(", ", allowed));
      }
      if (values.get(name) == null) {
        throw error("needs a value for '" + name + "'");
      }
    }
    return this;
  }

  @Nullable Object get(String name) {
    return values.get(name);
  }

  /** The option as text, whether it was given as a string, a number or a date. */
  @Nullable String text(String name) {
    Object value = values.get(name);
    if (value instanceof BigDecimal || value instanceof Double || value instanceof Float) {
      try {
        return new BigDecimal(value.toString()).toPlainString();
      } catch (NumberFormatException e) {
        throw error("needs a finite number for '" + name + "'");
      }
    }
    return value == null ? null : value.toString();
  }

  int integer(String name, int min, int max, int fallback) {
    String text = text(name);
    if (text == null) {
      return fallback;
    }
    if (!text.matches("[0-9]{1,9}")
        || Integer.parseInt(text) < min
        || Integer.parseInt(text) > max) {
      throw error(
          "needs a whole number from " + min + " to " + max + " for '" + name + "', not " + text);
    }
    return Integer.parseInt(text);
  }

  FormlockException badRange(String min, String max) {
    return error("needs 'min' (" + min + ") to be less than 'max' (" + max + ")");
  }

  FormlockException error(String fault) {
    return new FormlockException(owner + " " + fault);
  }
}
