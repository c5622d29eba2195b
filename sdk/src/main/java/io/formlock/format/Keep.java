package io.formlock.format;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** How many leading and trailing letters and digits the option {@code keep} leaves in the clear. */
record Keep(int first, int last) {
  static final Keep NOTHING = new Keep(0, 0);
  private static final int MOST = 1000;

  static Keep of(FormatOptions options) {
    Object keep = options.get("keep");
    if (keep == null) {
      return NOTHING;
    }
    if (!(keep instanceof Map<?, ?> ends)) {
      throw options.error(
          "needs 'keep' in the form {first: 2, last: 4}; only email takes 'keep: domain'");
    }
    FormatOptions counts = new FormatOptions("'keep'", ends).allow("first", "last");
    return new Keep(counts.integer("first", 0, MOST, 0), counts.integer("last", 0, MOST, 0));
  }

  /** The same, refusing a {@code keep} that could not apply even to the longest value. */
  static Keep of(FormatOptions options, int mostKept) {
    Keep keep = of(options);
    if (keep.first + keep.last > mostKept) {
      throw options.error(
          "can keep at most " + mostKept + " characters, or nothing would be left to encrypt");
    }
    return keep;
  }

  /** What a value keeps if it can spare only so many: all or nothing, so that none stays whole. */
  Keep within(int spare) {
    return first + last <= spare ? this : NOTHING;
  }

  void define(Map<String, Object> definition) {
    if (!equals(NOTHING)) {
      Map<String, Object> ends = new LinkedHashMap<>();
      ends.put("first", first);
      ends.put("last", last);
      definition.put("keep", Collections.unmodifiableMap(ends));
    }
  }

  /** A phrase to end {@link Traits#reveals} with, such as ", the last 4 digits". */
  String describe(String units) {
    return (first == 0 ? "" : ", the first " + first + " " + units)
        + (last == 0 ? "" : ", the last " + last + " " + units);
  }
}
