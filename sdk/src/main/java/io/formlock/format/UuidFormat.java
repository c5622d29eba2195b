package io.formlock.format;

import io.formlock.format.RankedValue.Shape;
import io.formlock.format.RankedValue.Wide;
import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A UUID in hexadecimal, which keeps its version, the two variant bits, its hyphens and its case.
 *
 * <p>A ciphertext needs a letter to carry the case. So UUIDs with a letter among their 30 free
 * digits are permuted among themselves, and the few without one as decimal numbers.
 */
final class UuidFormat extends BuiltInFormat {
  private static final int DIGITS = 32;
  private static final int LENGTH = 36;
  private static final int VERSION = 12;
  private static final int VARIANT = 16;
  private static final BigInteger SIZE = BigInteger.ONE.shiftLeft(122);

  // In the UUID's high and low 64 bits: the top bit of each free digit.
  private static final long HIGH_FREE = 0x8888_8888_8888_0888L;
  private static final long LOW_FREE = 0x0888_8888_8888_8888L;
  private static final long LOW_62_BITS = -1L >>> 2;

  UuidFormat(FormatOptions options) {
    super("uuid");
    options.allow("format");
  }

  @Override
  RankedValue rank(String value) {
    boolean hyphens = value.length() == LENGTH;
    if (!hyphens && value.length() != DIGITS) {
      throw invalid("is not 36 characters long, or 32 without hyphens");
    }
    long high = 0;
    long low = 0;
    boolean upper = false;
    boolean lower = false;
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      if ((hyphens && isHyphenAt(at)) ? c != '-' : !HexFormat.isHexDigit(c)) {
        throw invalid("is not hexadecimal digits in groups of 8, 4, 4, 4 and 12");
      }
      if (c != '-') {
        high = (high << 4) | (low >>> 60);
        low = (low << 4) | HexFormat.fromHexDigit(c);
        lower |= c >= 'a';
        upper |= c >= 'A' && c <= 'F';
      }
    }
    if (upper && lower) {
      throw invalid("mixes upper and lower case");
    }
    Spelling spelling = new Spelling(hyphens, upper);
    return hasLetter(high, low) ? rankBits(high, low, spelling) : rankDecimal(value, spelling);
  }

  private static RankedValue rankBits(long high, long low, Spelling spelling) {
    long version = high & 0xF000;
    long variant = low & ~LOW_62_BITS;
    long free = ((high >>> 16) << 12) | (high & 0xFFF);
    byte[] bits =
        ByteBuffer.allocate(16).putLong(free >>> 2).putLong((free << 62) | (low ^ variant)).array();
    String kept = new String(new char[] {hex(version >>> 12), hex(variant >>> 60)});
    return new Wide(
        new Shape(SIZE, "", kept),
        new BigInteger(1, bits),
        rank -> unrankBits(rank, version, variant, spelling));
  }

  private static @Nullable String unrankBits(
      BigInteger rank, long version, long variant, Spelling spelling) {
    long free = rank.shiftRight(62).longValue();
    long high = ((free >>> 12) << 16) | version | (free & 0xFFF);
    long low = variant | (rank.longValue() & LOW_62_BITS);
    return hasLetter(high, low) ? spelling.print(high, low) : null;
  }

  private static RankedValue rankDecimal(String value, Spelling spelling) {
    StringBuilder digits = new StringBuilder(value.replace("-", ""));
    char version = digits.charAt(VERSION);
    char variant = digits.charAt(VARIANT);
    digits.deleteCharAt(VARIANT).deleteCharAt(VERSION);
    String kept = "" + hex(HexFormat.fromHexDigit(version)) + hex(HexFormat.fromHexDigit(variant));
    return new Wide(
        new Shape(BigInteger.TEN.pow(digits.length()), "", kept),
        new BigInteger(digits.toString()),
        rank -> {
          String decimal = rank.toString();
          StringBuilder all = new StringBuilder("0".repeat(digits.length() - decimal.length()));
          all.append(decimal).insert(VERSION, version).insert(VARIANT, variant);
          return spelling.print(
              HexFormat.fromHexDigitsToLong(all, 0, 16),
              HexFormat.fromHexDigitsToLong(all, 16, 32));
        });
  }

  /** A digit is a letter if its bit of weight 8 is set along with that of 4 or of 2. */
  private static boolean hasLetter(long high, long low) {
    return ((high & ((high << 1) | (high << 2)) & HIGH_FREE)
            | (low & ((low << 1) | (low << 2)) & LOW_FREE))
        != 0;
  }

  private static boolean isHyphenAt(int at) {
    return at == 8 || at == 13 || at == 18 || at == 23;
  }

  private static char hex(long digit) {
    return "0123456789abcdef".charAt((int) digit);
  }

  private record Spelling(boolean hyphens, boolean upper) {
    String print(long high, long low) {
      String text = new UUID(high, low).toString();
      text = hyphens ? text : text.replace("-", "");
      return upper ? text.toUpperCase(Locale.ROOT) : text;
    }
  }

  @Override
  public Traits traits() {
    Side side = new Side(ValueType.TEXT, LENGTH, 'f', Letters.TRANSPARENT, false, 0);
    String reveals = "version, variant, hyphens, letter case, whether it has no letter";
    return new Traits(side, side, true, true, LooseMatch.SAFE, reveals);
  }

  @Override
  String sample(Random random) {
    long high = (random.nextLong() & ~0xF000L) | 0x4000;
    return new UUID(high, (random.nextLong() & LOW_62_BITS) | Long.MIN_VALUE).toString();
  }
}
