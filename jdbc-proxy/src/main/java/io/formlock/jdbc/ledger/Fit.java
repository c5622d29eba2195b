package io.formlock.jdbc.ledger;

import io.formlock.format.Bounds;
import io.formlock.format.Format;
import io.formlock.format.Traits;
import io.formlock.format.ValueType;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.policy.FieldDefinition;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Types;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a column can keep a field's ciphertext just as it is given. Widths are checked by value.
 */
public final class Fit {
  private Fit() {}

  /**
   * Why a column and a field do not go together.
   *
   * @param problem words to follow the column's name
   * @param wayOut a sentence
   */
  public record Misfit(String problem, String wayOut) {}

  /** Why a column cannot take a field's ciphertext at all. */
  public static Optional<Misfit> misfit(Column column, FieldDefinition field) {
    return filledByDatabase(column).or(() -> typeMisfit(column, field));
  }

  /** Why the database would put plaintext into a column on its own. */
  public static Optional<Misfit> filledByDatabase(Column column) {
    String how;
    if (column.is(Trait.IDENTITY)) {
      how = "is an identity column";
    } else if (column.is(Trait.GENERATED)) {
      how = "is a generated column";
    } else if (column.is(Trait.DEFAULT) || column.is(Trait.ON_UPDATE)) {
      how = "has a default";
    } else {
      return Optional.empty();
    }
    return of(
        how + ", so the database would fill it with plaintext",
        "Make it an ordinary column with no default, and give the value in the application.");
  }

  /**
   * Why a unique or referenced column would come to treat different values as one, or one as many.
   */
  public static Optional<Misfit> keyMisfit(Column column, FieldDefinition field) {
    Traits traits = field.format().traits();
    if (!traits.deterministic()) {
      return of(
          "is unique or referenced, but field '%s' is randomized, so equal values would differ"
              .formatted(field.name()),
          "Take 'randomized' off the field, or drop the constraint.");
    } else if (column.type().loose() && traits.looseMatch() == Traits.LooseMatch.UNSAFE) {
      return of(
          "is unique or referenced under the collation %s, which can equate the ciphertexts of two different values"
              .formatted(column.type().collation()),
          "Give the column a binary collation, such as utf8mb4_bin.");
    }
    return Optional.empty();
  }

  /** Why a column's type cannot hold every ciphertext of a field's format. */
  public static Optional<Misfit> typeMisfit(Column column, FieldDefinition field) {
    Column.Type type = column.type();
    Format format = field.format();
    Traits.Side stored = format.traits().stored();

    if (type.padded() && !format.keepsTrailingSpaces() && stored.canEndInSpace()) {
      return of(
          "is %s, which strips trailing spaces, and a ciphertext of field '%s' can end in one"
              .formatted(type.declared(), field.name()),
          "Make the column VARCHAR, or change the pattern so that it cannot end in a space.");
    }
    return holds(type, format)
        ? Optional.empty()
        : of(
            "is %s, which cannot hold every ciphertext of field '%s' %s"
                .formatted(type.declared(), field.name(), format.definition()),
            "Change the column's type, or give the field a format, range or scale that fits it.");
  }

  private static boolean holds(Column.Type type, Format format) {
    Traits.Side stored = format.traits().stored();
    boolean number = stored.type() == ValueType.INTEGER || stored.type() == ValueType.DECIMAL;
    return switch (type.jdbcType()) {
      case Types.CHAR, Types.VARCHAR ->
          stored.type() != ValueType.BYTES
              && (stored.type() == ValueType.TEXT || stored.maxLength() <= type.width());
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          number && stored.scale() == 0 && bounds(format).allMatch(n -> fitsBits(type, n));
      case Types.NUMERIC ->
          number
              && stored.scale() <= type.scale()
              && bounds(format).allMatch(n -> fitsDigits(type, n));
      case Types.DATE -> stored.type() == ValueType.DATE;
      case Types.TIMESTAMP ->
          stored.type() == ValueType.TIMESTAMP && stored.scale() <= type.scale();
      case Types.VARBINARY -> stored.type() == ValueType.BYTES;
      // BINARY pads with zeros, so only ciphertext of exactly its width survives.
      case Types.BINARY ->
          stored.type() == ValueType.BYTES
              && stored.maxLength() == type.width()
              && format.storesFixedLengthBytes();
      default -> format.builtInName().filter(name -> isNativeTypeOf(type.name(), name)).isPresent();
    };
  }

  private static boolean isNativeTypeOf(String type, String format) {
    return (format.equals("uuid") && type.equals("uuid"))
        || (format.equals("ipv4") && (type.equals("inet") || type.equals("inet4")));
  }

  private static Stream<BigDecimal> bounds(Format format) {
    Bounds bounds = format.bounds().orElseThrow();
    return Stream.of(bounds.min(), bounds.max()).map(BigDecimal::new);
  }

  private static boolean fitsBits(Column.Type type, BigDecimal bound) {
    BigInteger whole = bound.toBigInteger();
    return type.unsigned()
        ? whole.signum() >= 0 && whole.bitLength() <= type.width()
        : whole.bitLength() < type.width();
  }

  private static boolean fitsDigits(Column.Type type, BigDecimal bound) {
    return (bound.signum() >= 0 || !type.unsigned())
        && (type.width() == Column.UNLIMITED
            || bound.signum() == 0
            || bound.precision() - bound.scale() <= type.width() - type.scale());
  }

  private static Optional<Misfit> of(String problem, String wayOut) {
    return Optional.of(new Misfit(problem, wayOut));
  }
}
