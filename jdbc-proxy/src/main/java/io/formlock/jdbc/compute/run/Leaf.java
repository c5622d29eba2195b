package io.formlock.jdbc.compute.run;

import io.formlock.format.Traits;
import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.ScanColumn;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.ValueLists;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.DriverValues;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.plan.Result;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.jdbc.value.ColumnReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column or expression that the database selects. A protected one is decrypted only if used. */
final class Leaf extends Slot {

  /** The ciphertext, if it is protected. */
  final Slot stored = new Slot();

  private final @Nullable Column column;
  private final Type.@Nullable Rules rules;
  private final boolean expectedProtected;
  private @Nullable ColumnReader reader;
  private @Nullable Dialect dialect;
  private String typeName = "";
  private String className = "";
  private int position;
  private boolean used;

  private final @Nullable TypeKind knownKind;

  Leaf(ScanColumn selected) {
    this.column = selected.column;
    this.rules = selected.rules;
    this.expectedProtected = selected.isProtected;
    this.knownKind = selected.knownKind;
  }

  boolean isProtected() {
    return reader != null || expectedProtected;
  }

  boolean isUsed() {
    return used;
  }

  void use() {
    used = true;
  }

  @Override
  Expr read() {
    use();
    return super.read();
  }

  String typeName() {
    return typeName;
  }

  /** Whether the database's {@code =} can hold between stored values that differ. */
  boolean isLoose(ValueLists lists) {
    boolean text =
        isProtected() ? codec().column().column().type().isText() : type().kind().isText();
    return text && lists.isLoose(column);
  }

  ColumnReader reader() {
    return Objects.requireNonNull(reader);
  }

  ColumnCodec codec() {
    return reader().codec();
  }

  /** Learns its type from a column of a result set, and the position at which to read it. */
  void describe(
      ResultSetMetaData real,
      int index,
      Result.@Nullable Output output,
      int position,
      Analysis analysis)
      throws SQLException {
    this.position = position;
    dialect = analysis.dialect();
    ColumnInfo info = ColumnInfo.of(real, index);
    typeName = info.typeName();
    className = info.className();
    ProtectedColumn secret = output == null ? null : output.column();
    if (output != null && output.array()) {
      throw analysis.unsupported("an array of protected values");
    }
    reader = secret == null ? null : ColumnCodec.of(secret, dialect).reader(position);
    if (secret != null && codec().changesType()) {
      setType(plainType(secret.format().traits().plain()));
    } else {
      ResultRules results = Evaluation.of(analysis.dialect()).results();
      TypeKind kind =
          knownKind == null
              ? results.kind(info, column == null || column.type().isText())
              : knownKind;
      Type told = results.type(info, kind, rules);
      setType(
          new Type(
              kind,
              told.precision(),
              told.scale(),
              kind.isText() ? told.rules() : null,
              kind == TypeKind.ZONED ? null : info));
    }
    stored.sealedBy = reader == null ? null : this;
    stored.setType(type());
  }

  /** Whether another query's column gives the objects that the one it was told of would. */
  boolean canBeReadFrom(ResultSetMetaData other) throws SQLException {
    return type().kind() != TypeKind.OTHER || className.equals(other.getColumnClassName(position));
  }

  private static Type plainType(Traits.Side plain) {
    return switch (plain.type()) {
      case TEXT -> Type.of(TypeKind.VARCHAR, plain.maxLength(), 0);
      case INTEGER -> Type.BIGINT;
      case DECIMAL -> Type.of(TypeKind.DECIMAL, 0, plain.scale());
      case DATE -> Type.of(TypeKind.DATE);
      case TIMESTAMP -> Type.of(TypeKind.TIMESTAMP, 0, plain.scale());
      case BYTES -> Type.of(TypeKind.OTHER);
    };
  }

  /** The value of a protected column, from its canonical plaintext. */
  @Nullable Object parse(String plain, String ciphertext) throws SQLException {
    TypeKind kind = type().kind();
    if (kind.isText()) {
      return reader().text(plain, ciphertext);
    } else if (kind.isInteger() && !plain.isEmpty()) {
      return Long.valueOf(plain);
    }
    Cell cell = reader().cell(plain, ciphertext);
    return switch (kind) {
      case DECIMAL -> cell.getBigDecimal();
      case DATE -> cell.getObject(LocalDate.class);
      case TIMESTAMP -> cell.getObject(LocalDateTime.class);
      default ->
          cell.getObject() == null
              ? null
              : DriverValues.of(
                  Objects.requireNonNull(cell.getObject()),
                  cell.getString(),
                  Objects.requireNonNull(dialect));
    };
  }

  /** The value of an unprotected column in a result set's current row. */
  @Nullable Object fetch(ResultSet rows, Analysis analysis) throws SQLException {
    TypeKind kind = type().kind();
    if (kind.isText()) {
      return rows.getString(position);
    } else if (kind.isNumber() && DriverValues.isZeroFilled(rows, position, typeName)) {
      if (used) {
        throw analysis.unsupported("a ZEROFILL number that is compared or worked on");
      }
      return DriverValues.read(rows, position, typeName, analysis.dialect());
    } else if (kind.isInteger() && (used || !typeName.equals("BIT"))) {
      long number = rows.getLong(position);
      return rows.wasNull() ? null : (Object) number;
    } else if (kind.isInteger()
        && className.equals(Boolean.class.getName())
        && rows.getObject(position) instanceof Number) {
      // In a union, MySQL's driver no longer takes a TINYINT(1) for a boolean.
      return DriverValues.of(
          rows.getBoolean(position), rows.getString(position), analysis.dialect());
    }
    Object found =
        switch (kind) {
          case DATE -> rows.getObject(position, LocalDate.class);
          case TIMESTAMP, ZONED -> rows.getObject(position, LocalDateTime.class);
          default -> rows.getObject(position);
        };
    found = found instanceof BigInteger whole ? new BigDecimal(whole) : found;
    if (found == null || isOrdinary(kind, found)) {
      return found;
    } else if (used && kind != TypeKind.OTHER) {
      throw analysis.unsupported("an infinite or NaN value, or a date outside the years 1 to 9999");
    }
    return DriverValues.read(rows, position, typeName, analysis.dialect());
  }

  /**
   * One that is only passed on stays the driver's own where drivers spell or shift it differently.
   */
  private boolean isOrdinary(TypeKind kind, Object value) {
    return switch (kind) {
      case BOOLEAN -> true;
      case DECIMAL -> value instanceof BigDecimal;
      case DOUBLE -> used && value instanceof Double real && Double.isFinite(real);
      case DATE ->
          ((LocalDate) value).getYear() >= (used ? 1 : ResultRules.FIRST_GREGORIAN_YEAR)
              && ((LocalDate) value).getYear() <= 9999;
      case TIMESTAMP, ZONED -> isOrdinary(TypeKind.DATE, ((LocalDateTime) value).toLocalDate());
      default -> false;
    };
  }
}
