package io.formlock.jdbc.collation;

import io.formlock.jdbc.error.NotComputable;
import java.sql.SQLException;

/** The comparing half of a {@link Collation}. By default only identical strings are equal. */
public interface TextOrder {
  int compare(String a, String b) throws SQLException;

  default String key(String value) throws SQLException {
    return value;
  }

  /** What one character adds to a key, or to its first level. A space is not dropped as padding. */
  default String characterKey(int c) throws SQLException {
    String key = key(Character.toString(c) + "0");
    return key.substring(0, key.length() - key("0").length());
  }

  default boolean matchesExactly() {
    return true;
  }

  default String foldForLike(String value) throws SQLException {
    return value;
  }

  /** The order of UTF-8 bytes, which differs from {@link String#compareTo} past U+D7FF. */
  static int byCodePoint(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return a.length() - b.length();
  }

  static SQLException unknownRules(String collation) {
    return new NotComputable(
        "the rules of collation " + collation + " cannot be reproduced outside the database",
        "Give the column one of the collations listed in docs/computed.md.");
  }

  /** The message does not name the character, which is part of a protected value. */
  static SQLException unknownCharacter(String collation) {
    return new NotComputable(
        "a value holds a character whose place in collation " + collation + " is not known",
        "Compare under a binary collation, or in the application.");
  }
}
