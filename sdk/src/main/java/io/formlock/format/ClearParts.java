package io.formlock.format;

/**
 * The parts that every value of a format shares with its ciphertext, however short the value is.
 *
 * @param first how many leading characters are the same in both
 * @param last how many trailing characters are the same in both
 * @param domain whether an email address keeps a plain host name after its at sign
 */
public record ClearParts(int first, int last, boolean domain) {
  static final ClearParts NONE = new ClearParts(0, 0, false);
}
