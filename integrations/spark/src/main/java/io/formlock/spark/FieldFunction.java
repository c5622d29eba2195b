package io.formlock.spark;

import io.formlock.FormlockException;
import io.formlock.format.Bounds;
import io.formlock.format.Format;
import io.formlock.format.Traits;
import io.formlock.format.ValueType;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** One field's encrypt or decrypt, which checks its argument's type when a query is planned. */
record FieldFunction(String name, boolean encrypts, KeyReference key, Format format)
    implements UnboundFunction {

  @Override
  public String description() {
    return "%s(value) - %s a value of the format %s"
        .formatted(name, encrypts ? "Encrypts" : "Decrypts", format);
  }

  @Override
  public BoundFunction bind(StructType arguments) {
    if (arguments.size() != 1) {
      throw new FormlockException(name + " takes one argument");
    }
    Traits traits = format.traits();
    ValueType from = (encrypts ? traits.plain() : traits.stored()).type();
    ValueType to = (encrypts ? traits.stored() : traits.plain()).type();
    DataType given = arguments.fields()[0].dataType();
    DataType argument = given.equals(DataTypes.NullType) ? spelledAs(from) : given;
    if (!takes(from, argument)) {
      throw new FormlockException(
          "%s takes %s, not %s".formatted(name, expected(from), argument.sql()));
    }
    DataType result = from == to ? argument : spelledAs(to);
    boolean number =
        !(result instanceof StringType) && (to == ValueType.INTEGER || to == ValueType.DECIMAL);
    if (number && !holdsRange(result)) {
      Bounds bounds = format.bounds().orElseThrow();
      throw new FormlockException(
          "%s can give any number from %s to %s, which %s cannot hold; cast its argument to a wider type"
              .formatted(name, bounds.min(), bounds.max(), result.sql()));
    }
    return new CipherFunction(
        new CipherFunction.Signature(
            name,
            encrypts,
            key,
            argument,
            result,
            from == traits.plain().type(),
            traits.deterministic() || !encrypts));
  }

  private static DataType spelledAs(ValueType type) {
    return type == ValueType.BYTES ? DataTypes.BinaryType : DataTypes.StringType;
  }

  private static boolean takes(ValueType type, DataType argument) {
    boolean text = argument instanceof StringType;
    return switch (type) {
      case TEXT -> text;
      case BYTES -> argument.equals(DataTypes.BinaryType);
      case INTEGER, DECIMAL -> text || argument instanceof DecimalType || isWhole(argument);
      case DATE -> text || argument.equals(DataTypes.DateType);
      case TIMESTAMP -> text || argument.equals(DataTypes.TimestampNTZType);
    };
  }

  private static String expected(ValueType type) {
    return switch (type) {
      case TEXT -> "a STRING";
      case BYTES -> "a BINARY";
      case INTEGER, DECIMAL -> "a STRING, a DECIMAL or a whole number";
      case DATE -> "a STRING or a DATE";
      case TIMESTAMP -> "a STRING or a TIMESTAMP_NTZ, which no time zone can shift";
    };
  }

  private static boolean isWhole(DataType type) {
    return Stream.of(
            DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType)
        .anyMatch(type::equals);
  }

  /** The bounds are spelled with the format's scale. */
  private boolean holdsRange(DataType type) {
    Bounds bounds = format.bounds().orElseThrow();
    return Stream.of(bounds.min(), bounds.max())
        .map(BigDecimal::new)
        .allMatch(
            bound ->
                type instanceof DecimalType decimal
                    ? bound.scale() <= decimal.scale()
                        && bound.setScale(decimal.scale()).precision() <= decimal.precision()
                    : bound.scale() == 0
                        && bound.toBigInteger().bitLength() < Byte.SIZE * type.defaultSize());
  }
}
