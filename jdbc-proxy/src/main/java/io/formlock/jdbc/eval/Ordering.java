package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.Collation;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Orders and equates the values of one type, none of them NULL. */
public final class Ordering {
  private final Environment env;
  private final @Nullable Collation collation;
  private final boolean padded;

  public Ordering(Environment env, Type type) throws SQLException {
    this.env = env;
    this.collation = type.kind().isText() ? env.collation(type) : null;
    this.padded = type.kind() == TypeKind.CHAR && !env.has(ExpressionQuirk.CHAR_IS_NOT_PADDED);
  }

  /** Negative, zero or positive as {@code a} sorts before, with or after {@code b}. */
  @SuppressWarnings("unchecked") // Both values are of the one type.
  public int compare(Object a, Object b) throws SQLException {
    if (collation != null) {
      return collation.compare(text(a), text(b));
    }
    return a instanceof BigDecimal number
        ? number.compareTo((BigDecimal) b)
        : ((Comparable<Object>) key(a)).compareTo(key(b));
  }

  /** An object that equals another value's exactly if the two values are equal. */
  public Object key(Object value) throws SQLException {
    if (collation != null) {
      return collation.key(text(value));
    } else if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    } else if (value instanceof Double real) {
      return real + 0.0; // Turns minus zero into zero.
    } else if (value instanceof Interval interval) {
      return interval.nominalSeconds();
    } else if (value instanceof DriverValue foreign) {
      if (foreign.order() == null) {
        throw env.unsupported(
            "comparing values of a type other than text, numbers, dates and times");
      }
      return foreign.order();
    }
    return value;
  }

  private String text(Object value) {
    return padded ? Coercion.unpadded((String) value) : (String) value;
  }
}
