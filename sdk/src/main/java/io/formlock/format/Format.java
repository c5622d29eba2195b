package io.formlock.format;

import io.formlock.FormlockException;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of values, such as card numbers or the strings that match a pattern, and the way in which
 * they are encrypted. Immutable and thread-safe. Two formats are equal if their definitions are.
 *
 * @see io.formlock.FieldCipher#of
 */
public abstract class Format {
  Format() {}

  /**
   * The format that a policy's field describes, from its keys {@code format} or {@code regex} and
   * their options.
   *
   * @throws FormlockException if an option is unknown, missing or wrong
   */
  public static Format of(Map<String, ?> options) {
    return RegexFormats.handles(options) ? RegexFormats.create(options) : BuiltIns.create(options);
  }

  /** The strings that match a {@code java.util.regex} pattern. */
  public static Format regex(String pattern) {
    return of(Map.of("regex", pattern));
  }

  /** A built-in format with its default options, by its name in a policy. */
  public static Format named(String name) {
    return of(Map.of("format", name));
  }

  /** The names of the built-in formats. */
  public static List<String> names() {
    return BuiltIns.names();
  }

  /** The whole numbers from {@code min} to {@code max}, both included. */
  public static Format integer(long min, long max) {
    return of(Map.of("format", "integer", "min", min, "max", max));
  }

  /** The days from {@code min} to {@code max}, both included. */
  public static Format date(LocalDate min, LocalDate max) {
    return of(Map.of("format", "date", "min", min, "max", max));
  }

  /** This format with one option set, such as {@code with("keep", "domain")}. */
  public final Format with(String option, Object value) {
    Map<String, Object> options = new LinkedHashMap<>(options());
    options.put(option, value);
    return of(options);
  }

  /** The options that {@link #with} starts from. */
  Map<String, Object> options() {
    return definition();
  }

  /** This format with some leading and trailing digits, or letters, left in the clear. */
  public final Format keep(int first, int last) {
    return with("keep", Map.of("first", first, "last", last));
  }

  /**
   * All that decides ciphertext, in a fixed order and with defaults filled in, so that {@code
   * Format.of(definition())} equals this format. Values are strings, integers, booleans or maps of
   * those; {@code min} and {@code max} are canonical strings.
   */
  public abstract Map<String, Object> definition();

  /** The types and bounds of plaintext and ciphertext. */
  public abstract Traits traits();

  /**
   * Whether trailing spaces are left where they are, as built-in formats do, and not enciphered.
   */
  public final boolean keepsTrailingSpaces() {
    return this instanceof BuiltInFormat;
  }

  /** What every ciphertext is sure to leave as it is in the plaintext. */
  public ClearParts clearParts() {
    return ClearParts.NONE;
  }

  /** The ends of the range, if the plaintexts are numbers, dates or timestamps. */
  public final Optional<Bounds> bounds() {
    Map<String, Object> definition = definition();
    return definition.get("min") instanceof String min
            && definition.get("max") instanceof String max
        ? Optional.of(new Bounds(min, max))
        : Optional.empty();
  }

  /** The built-in format that the plaintexts belong to; empty if a regex describes them. */
  public final Optional<String> builtInName() {
    return Optional.ofNullable((String) definition().get("format"));
  }

  /** Whether every ciphertext is a byte string of the same length. */
  public boolean storesFixedLengthBytes() {
    return false;
  }

  /**
   * Whether a plaintext within ASCII, Latin-1 or Unicode's basic plane has its ciphertext there
   * too.
   */
  public final boolean keepsCharacterRange() {
    return this instanceof BuiltInFormat;
  }

  /**
   * Checks values such as {@code N/A} that are to be stored as they are.
   *
   * @throws FormlockException if one could be mistaken for a plaintext or a ciphertext
   */
  public final void checkPlaceholders(Collection<String> placeholders) {
    for (String placeholder : placeholders) {
      if (!placeholder.isEmpty() && (accepts(placeholder) || acceptsStored(placeholder))) {
        throw new FormlockException(
            "the placeholder '"
                + placeholder
                + "' lies inside the format, so it could not be told from a ciphertext;"
                + " take it out of 'pass' and it is encrypted like any other value");
      }
    }
  }

  /** Why a value is outside this format, in words that do not quote it; empty if it is inside. */
  public abstract Optional<String> problem(String value);

  /** Whether a value is a plaintext of this format. */
  public final boolean accepts(String value) {
    return problem(value).isEmpty();
  }

  /** Whether a value has the form of this format's ciphertext. */
  public boolean acceptsStored(String stored) {
    return accepts(stored);
  }

  /**
   * The canonical spelling of a number, date or timestamp, such as {@code 12.50} for {@code +12.5}.
   * Nothing is rounded: text, and a value that has no such spelling, come back unchanged.
   */
  public String canonical(String value) {
    return value;
  }

  /**
   * Whether every database's {@code lower} and {@code upper} do to this value's ciphertext what
   * they do to the value. False for a value with a letter such as {@code ß}; a value and its
   * ciphertext always get the same answer.
   */
  public boolean foldsCase(String value) {
    return traits().caseTransparent();
  }

  /**
   * Whether {@code lower} or {@code upper} can turn this value into one for which {@link
   * #foldsCase} holds, although it does not hold for this one: {@code ß} can become {@code SS}, and
   * {@code İ} {@code i}. A search that folds ciphertext is exact only in a column with no such
   * value. A value and its ciphertext always get the same answer.
   */
  public boolean hasLookalike(String value) {
    return false;
  }

  /**
   * How many plaintexts look just like this one to someone who sees only ciphertext.
   *
   * @throws io.formlock.InvalidValueException if the value is outside this format
   */
  public abstract BigInteger domainSize(String value);

  /** Made-up members of this format, the same ones for the same seed. */
  public final List<String> samples(int count, long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> sample(random)).limit(count).toList();
  }

  abstract String sample(Random random);

  /** This format under an AES key. Applications call {@link io.formlock.FieldCipher#of}. */
  public abstract FormatCipher cipher(byte[] key);

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Format format && definition().equals(format.definition());
  }

  @Override
  public final int hashCode() {
    return definition().hashCode();
  }

  @Override
  public final String toString() {
    return definition().toString();
  }
}
