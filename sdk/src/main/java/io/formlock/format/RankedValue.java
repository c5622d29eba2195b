package io.formlock.format;

import java.math.BigInteger;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A value of a built-in format, split into what its ciphertext shows and the number that hides. */
sealed interface RankedValue {
  /**
   * The set within which a value is permuted. A value and its ciphertext have equal shapes.
   *
   * @param size ranks run from zero to just below this
   * @param pattern the value's layout, as far as it is bound into the tweak
   * @param kept the letters and digits left in the clear, in lower case
   */
  record Shape(BigInteger size, String pattern, String kept) {
    // Written out because this is a cache key on every call, and the generated methods are slow
    // both to start and to run.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shape shape
          && size.equals(shape.size)
          && pattern.equals(shape.pattern)
          && kept.equals(shape.kept);
    }

    @Override
    public int hashCode() {
      return (size.intValue() + size.bitLength() + pattern.hashCode()) * 31 + kept.hashCode();
    }
  }

  Shape shape();

  /** A rank in a shape whose size fits a long. */
  record Narrow(Shape shape, long rank, LongFunction<String> unrank) implements RankedValue {}

  /** Any other rank. {@code unrank} gives null for a rank that the cipher must walk past. */
  record Wide(Shape shape, BigInteger rank, Function<BigInteger, @Nullable String> unrank)
      implements RankedValue {}
}
