package io.formlock.format;

import io.formlock.InvalidValueException;
import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Shape;
import io.formlock.format.RankedValue.Wide;
import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The integers, or the decimals of one scale, in a range. A rank counts steps from its start. */
final class NumberFormat extends BuiltInFormat {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_SCALE = 100;

  /** Any number of this many digits fits a long, and so does the gap between two of them. */
  private static final int LONG_DIGITS = 18;

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]{1,3})?");

  private final ValueType type;
  private final int scale;
  private final BigDecimal min;
  private final BigDecimal max;
  private final Shape shape;
  private final boolean fitsLong;
  private final long firstUnit;
  private final long lastUnit;
  private final LongFunction<String> unrank;

  static NumberFormat integer(FormatOptions options) {
    options.allow("format", "min", "max");
    return new NumberFormat(
        "integer",
        options,
        bound(options, "min", 0, String.valueOf(Integer.MIN_VALUE)),
        bound(options, "max", 0, String.valueOf(Integer.MAX_VALUE)));
  }

  static NumberFormat decimal(FormatOptions options) {
    int scale = options.allow("format", "min", "max", "scale").integer("scale", 0, MAX_SCALE, 2);
    return new NumberFormat(
        "decimal", options, bound(options, "min", scale, null), bound(options, "max", scale, null));
  }

  private NumberFormat(String name, FormatOptions options, BigDecimal min, BigDecimal max) {
    super(name);
    if (min.compareTo(max) >= 0) {
      throw options.badRange(min.toPlainString(), max.toPlainString());
    }
    this.type = name.equals("integer") ? ValueType.INTEGER : ValueType.DECIMAL;
    this.scale = min.scale();
    this.min = min;
    this.max = max;
    BigInteger size = max.unscaledValue().subtract(min.unscaledValue()).add(BigInteger.ONE);
    this.shape = new Shape(size, min.toPlainString(), "");
    this.fitsLong = min.precision() <= LONG_DIGITS && max.precision() <= LONG_DIGITS;
    this.firstUnit = min.unscaledValue().longValue();
    this.lastUnit = max.unscaledValue().longValue();
    this.unrank =
        scale == 0
            ? rank -> Long.toString(firstUnit + rank)
            : rank -> BigDecimal.valueOf(firstUnit + rank, scale).toPlainString();
  }

  private static BigDecimal bound(
      FormatOptions options, String name, int scale, @Nullable String fallback) {
    String text = Optional.ofNullable(options.text(name)).orElse(fallback);
    if (text == null) {
      throw options.error("needs 'min' and 'max': the range that the column can hold");
    }
    String wanted =
        scale == 0 ? "a whole number" : "a number with at most " + scale + " decimals ('scale')";
    return read(text, scale)
        .orElseThrow(() -> options.error("needs " + wanted + " for '" + name + "', not " + text));
  }

  private static Optional<BigDecimal> read(String text, int scale) {
    if (text.length() > MAX_LENGTH || !NUMBER.matcher(text).matches()) {
      return Optional.empty();
    }
    return Optional.of(new BigDecimal(text).stripTrailingZeros())
        .filter(number -> number.scale() <= scale)
        .map(number -> number.setScale(scale))
        .filter(number -> number.toPlainString().length() <= MAX_LENGTH);
  }

  @Override
  public String canonical(String value) {
    return read(value.strip(), scale).map(BigDecimal::toPlainString).orElse(value);
  }

  @Override
  RankedValue rank(String value) {
    checkLength(value, MAX_LENGTH);
    int start = value.charAt(0) == '-' ? 1 : 0;
    int point = scale == 0 ? value.length() : value.length() - scale - 1;
    if (point <= start || (value.charAt(start) == '0' && point > start + 1)) {
      throw misspelt();
    }
    long units = 0;
    int significant = 0;
    for (int at = start; at < value.length(); at++) {
      char c = value.charAt(at);
      if (at == point ? c != '.' : !isDigit(c)) {
        throw misspelt();
      }
      if (at != point && (significant > 0 || c != '0')) {
        units = units * 10 + c - '0';
        significant++;
      }
    }
    if (start == 1 && significant == 0) {
      throw misspelt();
    }
    if (!fitsLong) {
      return rankWide(new BigDecimal(value));
    }
    units = start == 1 ? -units : units;
    if (significant > LONG_DIGITS || units < firstUnit || units > lastUnit) {
      throw outOfRange();
    }
    return new Narrow(shape, units - firstUnit, unrank);
  }

  private RankedValue rankWide(BigDecimal number) {
    if (number.compareTo(min) < 0 || number.compareTo(max) > 0) {
      throw outOfRange();
    }
    return new Wide(shape, number.subtract(min).unscaledValue(), this::print);
  }

  private String print(BigInteger rank) {
    return new BigDecimal(min.unscaledValue().add(rank), scale).toPlainString();
  }

  private InvalidValueException misspelt() {
    return invalid(
        (scale == 0
                ? "is not a whole number"
                : "is not a number with exactly " + scale + " decimals")
            + ", written with no plus sign, leading zero or separator");
  }

  private InvalidValueException outOfRange() {
    return invalid("is not in the range " + min.toPlainString() + " to " + max.toPlainString());
  }

  @Override
  void define(Map<String, Object> definition) {
    definition.put("min", min.toPlainString());
    definition.put("max", max.toPlainString());
    if (type == ValueType.DECIMAL) {
      definition.put("scale", scale);
    }
  }

  @Override
  public Traits traits() {
    int length = Math.max(min.toPlainString().length(), max.toPlainString().length());
    Side side = new Side(type, length, '9', Letters.NONE, false, scale);
    return new Traits(side, side, true, false, LooseMatch.SAFE, "nothing");
  }

  @Override
  String sample(Random random) {
    return print(new BigInteger(shape.size().bitLength() + 32, random).mod(shape.size()));
  }
}
