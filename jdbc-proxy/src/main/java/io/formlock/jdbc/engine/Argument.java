package io.formlock.jdbc.engine;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.value.Supplied;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A setter call, kept until the statement runs.
 *
 * @param setter makes the same call on a real statement
 */
public record Argument(Supplied supplied, Setter setter) {
  /** One of PreparedStatement's setters, with its value. */
  public interface Setter {
    void set(PreparedStatement real, int index) throws SQLException;
  }

  /** The argument of a parameter, counting from 1. */
  static Argument at(List<@Nullable Argument> row, int index) throws SQLException {
    Argument argument = index <= row.size() ? row.get(index - 1) : null;
    if (argument == null) {
      throw Errors.misuse("parameter " + index + " has no value.", "07001");
    }
    return argument;
  }

  /** A value that the application cannot change after setting it, where a copy achieves that. */
  @SuppressWarnings({"unchecked", "JavaUtilDate"}) // A clone has its original's class.
  public static <T extends @Nullable Object> T keep(T value) {
    if (value == null || value instanceof String) {
      return value;
    } else if (value instanceof byte[] bytes) {
      return (T) bytes.clone();
    } else if (value instanceof Date date) {
      return (T) date.clone();
    } else if (value instanceof Calendar calendar) {
      return (T) calendar.clone();
    }
    return value;
  }

  /** Whether the call can wait. A stream, an array or a vendor's object may not stay as it is. */
  boolean canWait() {
    Object value = supplied.value();
    return value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof byte[]
        || value instanceof Date
        || value instanceof Temporal
        || value instanceof UUID
        || value instanceof Character;
  }

  /** Whether it is a stream that the real driver has been given, and may have read. */
  static boolean isSpent(@Nullable Argument argument) {
    return argument != null && argument.supplied.isStream();
  }

  /** This argument with its stream read, so that it can be used more than once. */
  Argument buffered() throws SQLException {
    if (!supplied.isStream()) {
      return this;
    }
    Object content = supplied.read();
    return new Argument(
        new Supplied(content, null, false), (real, index) -> real.setObject(index, content));
  }

  /** Makes the call at once, and returns an argument that does not make it there again. */
  Argument boundNow(PreparedStatement target, int position) throws SQLException {
    setter.set(target, position);
    return new Argument(
        supplied,
        (real, index) -> {
          if (real == target && index == position) {
            return;
          } else if (supplied.isStream()) {
            throw Errors.refused(
                "the stream of parameter %s was used up before the driver found that it must compute this statement"
                    .formatted(position),
                "Set it as a string or as bytes.");
          }
          setter.set(real, index);
        });
  }

  /** The SQL name of an array's elements, if the application gave one. */
  @Nullable String elementType() throws SQLException {
    return supplied.value() instanceof Array array ? array.getBaseTypeName() : null;
  }
}
