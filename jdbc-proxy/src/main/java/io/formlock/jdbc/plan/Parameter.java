package io.formlock.jdbc.plan;

import io.formlock.format.Traits;
import io.formlock.format.ValueType;
import io.formlock.jdbc.dialect.TextEquality;
import io.formlock.jdbc.resolve.InputRole;
import io.formlock.jdbc.resolve.StandIn;
import io.formlock.jdbc.resolve.TextStep;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.ColumnCodec;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What must be done with the value of one parameter before it is sent. */
public sealed interface Parameter {
  /** The value is sent as it is. */
  Parameter PLAIN = new Plain();

  /** A parameter that meets no protected column. */
  record Plain() implements Parameter {}

  /** One that is only tested, as by {@code ? IS NULL}, and usually repeats a search value. */
  record Masked(StandIn standIn) implements Parameter {}

  /**
   * A value that is sent as ciphertext.
   *
   * @param columns the columns that it meets, all of one field; a stored value must fit each of
   *     them
   * @param array whether the value is an array, to be encrypted element by element
   * @param folded whether the database applies {@code lower} or {@code upper} to it or to what it
   *     meets
   * @param steps the functions around it that the driver applies first
   * @param cast whether a cast may round it before it is compared
   * @param castWidth the most characters that the casts around it keep
   */
  record Encrypted(
      InputRole role,
      List<ProtectedColumn> columns,
      boolean array,
      boolean folded,
      Set<TextStep> steps,
      boolean cast,
      int castWidth)
      implements Parameter {
    /**
     * Whether some values in the format cannot be sent, so that each must go through {@link
     * #encrypt}.
     */
    public boolean isChoosy() {
      return folded || !steps.isEmpty() || cast || castWidth != Column.UNLIMITED;
    }

    /**
     * The ciphertext to send for a value, or for one element of an array; null if none would give
     * the right answer, so that the statement needs {@link Planner#planComputed}.
     */
    public @Nullable String encrypt(
        Object given, Function<ProtectedColumn, ColumnCodec> codecs, TextEquality collations)
        throws SQLException {
      ColumnCodec codec = codecs.apply(column());
      Object value = given instanceof String text ? TextStep.apply(steps, text) : given;
      value = cast && value != null ? codec.afterCast(value) : value;
      if (value == null
          || (folded && !codec.foldsCase(value))
          || (given instanceof String text && text.length() > castWidth)) {
        return null;
      }
      return switch (role) {
        case SEARCH -> codec.search(value, collations);
        case EXACT_SEARCH -> codec.searchExactly(value);
        case CARRY -> {
          String stored = codec.carry(value);
          // It may be compared too, where a loose collation would equate it with another spelling.
          boolean fits =
              stored != null
                  && readsBackAsGiven(given, stored, codec)
                  && (!column().column().type().loose()
                      || !column().format().traits().deterministic()
                      || stored.equals(codec.search(value, collations)));
          yield fits ? stored : null;
        }
        case STORE -> {
          String stored = codec.store(value);
          for (ProtectedColumn other : columns.subList(1, columns.size())) {
            codecs.apply(other).checkFits(stored);
          }
          yield stored;
        }
      };
    }

    /** As {@link #encrypt} for each element of an array in PostgreSQL's text form. */
    public @Nullable String encryptArrayText(
        String text, Function<ProtectedColumn, ColumnCodec> codecs, TextEquality collations)
        throws SQLException {
      List<@Nullable String> elements = ArrayLiteral.parse(text);
      if (elements == null || column().format().traits().stored().type() == ValueType.BYTES) {
        return null;
      }
      for (int i = 0; i < elements.size(); i++) {
        String element = elements.get(i);
        if (element != null) {
          String stored = encrypt(element, codecs, collations);
          if (stored == null) {
            return null;
          }
          elements.set(i, stored);
        }
      }
      return ArrayLiteral.print(elements);
    }

    /** Whether a value is of its field's type and scale: 0 would come back from a price as 0.00. */
    private boolean readsBackAsGiven(Object value, String stored, ColumnCodec codec)
        throws SQLException {
      Traits.Side field = column().format().traits().plain();
      if (value instanceof Number number) {
        return !codec.widensType(stored)
            && field.scale() == (number instanceof BigDecimal decimal ? decimal.scale() : 0);
      }
      if (value instanceof String text && field.type() != ValueType.TEXT) {
        return codec.decrypt(stored).equals(text);
      }
      return !codec.widensType(stored)
          && (!(value instanceof LocalDateTime) || field.type() != ValueType.DATE);
    }

    /** The column whose rules the value follows, and that errors name. */
    public ProtectedColumn column() {
      return columns.get(0);
    }
  }
}
