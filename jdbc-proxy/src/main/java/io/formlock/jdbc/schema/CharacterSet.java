package io.formlock.jdbc.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.formlock.format.Format;
import io.formlock.jdbc.sql.lex.Product;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Which characters a column's character set holds. */
public final class CharacterSet {
  private static final int LAST_ASCII = 0x7F;
  private static final int LAST_LATIN_1 = 0xFF;
  private static final CharacterSet UNICODE = range(Character.MAX_CODE_POINT, null);
  private static final CharacterSet BASIC_PLANE = range(Character.MAX_VALUE, null);
  private static final CharacterSet ASCII = range(LAST_ASCII, null);
  private static final CharacterSet LATIN_1 = range(LAST_LATIN_1, ISO_8859_1);
  private static final CharacterSet WINDOWS_LATIN_1 =
      range(LAST_LATIN_1, Charset.forName("windows-1252"));

  /** It has every printable character up to this one. */
  private final int completeUpTo;

  /** Whether it is ASCII, Latin-1, the basic plane or all of Unicode. */
  private final boolean isStandardRange;

  /** Null if nothing beyond {@link #completeUpTo} is known to be in it. */
  private final @Nullable Charset encoding;

  private CharacterSet(int completeUpTo, boolean isStandardRange, @Nullable Charset encoding) {
    this.completeUpTo = completeUpTo;
    this.isStandardRange = isStandardRange;
    this.encoding = encoding;
  }

  private static CharacterSet range(int last, @Nullable Charset encoding) {
    return new CharacterSet(last, true, encoding);
  }

  /** The set that a database knows by a name in lower case. No name stands for all of Unicode. */
  public static CharacterSet named(String name, Product dialect) {
    return switch (name) {
      case "", "utf8mb4", "utf16", "utf16le", "utf32", "sql_ascii" -> UNICODE;
      case "utf8" -> dialect == Product.MYSQL ? BASIC_PLANE : UNICODE;
      case "utf8mb3", "ucs2" -> BASIC_PLANE;
      case "latin1" -> dialect == Product.MYSQL ? WINDOWS_LATIN_1 : LATIN_1;
      case "ascii" -> ASCII;
      default -> {
        String javaName = name.replaceFirst("^win", "windows-");
        yield new CharacterSet(
            LAST_ASCII, false, Charset.isSupported(javaName) ? Charset.forName(javaName) : null);
      }
    };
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
