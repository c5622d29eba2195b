package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.ValueRules;
import java.net.URL;
import java.sql.Time;
import java.sql.Timestamp;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is sent for a value that a statement only tests, as in {@code (? = 'ALL' OR email = ?)},
 * where it repeats a protected search value. It passes and fails the same tests as the value.
 *
 * @param filler text that the casts around the value accept
 * @param constants the literals that the value may be compared with
 * @param measured whether its length is taken
 * @param castWidth the most characters that the casts around it keep
 */
public record StandIn(
    String filler, List<String> constants, boolean measured, int castWidth, ValueRules values)
    implements Input.Treatment {
  static final String TEXT = "zq";

  private static final int NUMBER = 7;
  private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d{1,40}(\\.\\d{0,40})?");

  /** What a collation may skip, or take for other Latin letters. */
  private static final Pattern UNCERTAIN =
      Pattern.compile("[^a-z0-9[\\p{L}&&\\P{IsLatin}&&\\P{Lm}]]");

  /** The value to send; null if no other is sure to do, or if no field holds one of its type. */
  public @Nullable Object of(Object value) {
    if (value instanceof CharSequence || value instanceof Enum || value instanceof URL) {
      return ofText(value.toString());
    } else if (value instanceof List<?> elements) {
      boolean flat = elements.stream().noneMatch(List.class::isInstance);
      return flat && constants.stream().allMatch("{}"::equals)
          ? Collections.nCopies(elements.size(), null)
          : null;
    } else if (measured) {
      return null;
    } else if (value instanceof Number number && !constants.isEmpty()) {
      return differsFromConstants(number) && differsFromConstants(NUMBER) ? NUMBER : null;
    } else if (!constants.isEmpty()) {
      return null;
    } else if (value instanceof Number) {
      return NUMBER;
    } else if (value instanceof LocalDate || value instanceof LocalDateTime) {
      return LocalDate.EPOCH;
    } else if (value instanceof Date && !(value instanceof Time)) {
      return new Timestamp(0);
    } else if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      return Instant.EPOCH.atOffset(ZoneOffset.UTC);
    } else if (values.holdsText(value)) {
      String text = value.toString(); // Null if it stands for NULL.
      return text == null ? null : ofText(text);
    }
    return value instanceof UUID ? new UUID(0, 0) : value instanceof byte[] ? new byte[1] : null;
  }

  private @Nullable String ofText(String text) {
    if (text.isBlank()) {
      return null;
    } else if (constants.isEmpty() && !measured) {
      return filler;
    } else if (!filler.equals(TEXT) || text.length() > castWidth) {
      return null;
    }
    String standIn = measured ? ofSameLength(text) : TEXT;
    return differsFromConstants(text) && differsFromConstants(standIn) ? standIn : null;
  }

  /** As many characters and as many bytes of UTF-8, with the spaces in their places. */
  private static String ofSameLength(String text) {
    StringBuilder same = new StringBuilder();
    text.codePoints()
        .map(c -> c == ' ' ? c : c < 0x80 ? 'z' : c < 0x800 ? 'ž' : c < 0x10000 ? 'ẓ' : 0x20000)
        .forEach(same::appendCodePoint);
    return same.toString();
  }

  /** Whether that is so under any collation, and also if MySQL reads both as numbers. */
  private boolean differsFromConstants(String text) {
    String letters = certainLetters(text);
    for (String constant : constants) {
      String other = certainLetters(constant);
      boolean alike =
          isAscii(constant)
              ? isSubsequence(letters, other)
              : !isAscii(text) || isSubsequence(other, letters);
      if (alike || DECIMAL.matcher(constant).matches()) {
        return false;
      }
    }
    return true;
  }

  /** A cast may round a fraction, and MySQL reads the empty string as 0. */
  private boolean differsFromConstants(Number number) {
    double value = number.doubleValue();
    for (String constant : constants) {
      boolean differs =
          constant.isEmpty()
              ? Math.abs(value) > 1
              : DECIMAL.matcher(constant).matches()
                  && Math.abs(value - Double.parseDouble(constant)) > 1;
      if (!differs) {
        return false;
      }
    }
    return true;
  }

  private static String certainLetters(String text) {
    String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
    return UNCERTAIN.matcher(decomposed.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c < 0x80);
  }

  private static boolean isSubsequence(String part, String whole) {
    int found = 0;
    for (int i = 0; i < whole.length() && found < part.length(); i++) {
      found += whole.charAt(i) == part.charAt(found) ? 1 : 0;
    }
    return found == part.length();
  }

  /** The same stand-in for a value that may be compared with these literals. */
  public StandIn against(List<String> literals) {
    return new StandIn(filler, literals, measured, castWidth, values);
  }

  /** Leaves the literals out, because they may be plaintext. */
  @Override
  public String toString() {
    return "a stand-in";
  }
}
