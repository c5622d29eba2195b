package io.formlock.jdbc.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.formlock.format.Format;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Which characters a column's character set holds.
 *
 * @param completeUpTo it has every printable character up to this one
 * @param isStandardRange whether it is ASCII, Latin-1, the basic plane or all of Unicode
 * @param encoding null if nothing beyond {@code completeUpTo} is known to be in it
 */
public record CharacterSet(int completeUpTo, boolean isStandardRange, @Nullable Charset encoding) {
  public static final CharacterSet UNICODE = new CharacterSet(Character.MAX_CODE_POINT, true, null);
  public static final CharacterSet BASIC_PLANE = new CharacterSet(Character.MAX_VALUE, true, null);
  public static final CharacterSet ASCII = new CharacterSet(0x7F, true, null);
  public static final CharacterSet LATIN_1 = new CharacterSet(0xFF, true, ISO_8859_1);
  public static final CharacterSet WINDOWS_LATIN_1 =
      new CharacterSet(0xFF, true, Charset.forName("windows-1252"));

  /** Any other set, by Java's name for it. One that Java lacks is taken to hold only ASCII. */
  public static CharacterSet encodedAs(String name) {
    return new CharacterSet(
        ASCII.completeUpTo, false, Charset.isSupported(name) ? Charset.forName(name) : null);
  }

  /** Whether it has every character of a text. */
  public boolean holds(String text) {
    if (encoding != null) {
      return encoding.newEncoder().canEncode(text);
    }
    return completeUpTo == Character.MAX_CODE_POINT
        || text.codePoints().allMatch(codePoint -> codePoint <= completeUpTo);
  }

  /** Whether plaintexts that it holds can be expected to have ciphertexts that it holds. */
  public boolean suits(Format format) {
    return (isStandardRange && format.keepsCharacterRange())
        || format.traits().stored().maxCodePoint() <= completeUpTo;
  }
}
