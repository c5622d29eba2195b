package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.Conversions;
import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.value.Supplied;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** What a connection's real driver and session would make of a value on its way to a column. */
record ArgumentValues(ConnectionExecutor connection) {

  /** As {@link Supplied#read}, in the real driver's zone and to its scale. */
  @Nullable Object read(Supplied supplied) throws SQLException {
    Calendar zone =
        supplied.value() instanceof Timestamp && !(supplied.detail() instanceof Calendar)
            ? connection.timestampZone()
            : null;
    Object value = (zone == null ? supplied : new Supplied(supplied.value(), zone, false)).read();
    Integer scale = supplied.scale();
    BigDecimal number =
        scale != null && value instanceof Number
            ? Conversions.convert(value, BigDecimal.class)
            : null;
    if (scale != null && number != null && number.scale() > scale && habits().roundsToScale()) {
      return number.setScale(scale, RoundingMode.HALF_UP);
    }

    return habits().instants() == DriverHabits.Instants.ALWAYS_BY_DRIVER
        ? sent(local(value, supplied, false))
        : value;
  }

  /** MariaDB's driver sends no more than microseconds, even to a server that would round. */
  private @Nullable Object sent(@Nullable Object value) {
    return value instanceof LocalDateTime time
            && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0
            && !habits().sendsNanoseconds()
        ? time.truncatedTo(ChronoUnit.MICROS)
        : value;
  }

  /**
   * As {@link #read} for a column without a zone, where an instant becomes a wall-clock time. One
   * that has no certain time stays as it is, and is refused.
   *
   * @param compared whether the value is searched for, which in the hour that clocks repeat has
   *     another answer than its wall-clock time
   */
  @Nullable Object readLocal(Supplied supplied, boolean compared) throws SQLException {
    return local(read(supplied), supplied, compared);
  }

  private @Nullable Object local(@Nullable Object value, Supplied supplied, boolean compared)
      throws SQLException {
    Integer type = supplied.sqlType();
    if (!(value instanceof Instant
            || value instanceof OffsetDateTime
            || value instanceof ZonedDateTime)
        || (type != null && type != Types.TIMESTAMP_WITH_TIMEZONE)) {
      return value;
    }
    ZoneId zone = zoneOfInstants();
    if (zone == null) {
      return value;
    }
    LocalDateTime time = LocalDateTime.ofInstant(Instant.from((Temporal) value), zone);
    return compared && zone.getRules().getValidOffsets(time).size() > 1 ? value : time;
  }

  private @Nullable ZoneId zoneOfInstants() throws SQLException {
    if (habits().instants() == DriverHabits.Instants.BY_SERVER) {
      return connection.planning().inspector().driver().serverZone().orElse(null);
    }
    Calendar zone = connection.timestampZone();
    return zone == null ? ZoneId.systemDefault() : zone.getTimeZone().toZoneId();
  }

  private DriverHabits habits() {
    return connection.planning().habits();
  }
}
