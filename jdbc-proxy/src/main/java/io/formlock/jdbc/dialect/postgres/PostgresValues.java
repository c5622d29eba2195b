package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TimeRounding;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.schema.Column;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;

/** How PostgreSQL and its driver treat values. */
final class PostgresValues implements ValueRules {

  @Override
  public boolean has(ValueHabit habit) {
    return switch (habit) {
      case INFERS_PARAMETER_TYPES, MAY_DROP_TIME_OF_DAY -> true;
      case BINDS_AS_TEXT,
          LITERALS_TYPE_PARAMETERS,
          LITERALS_WIDEN_CHOICES,
          READS_BYTES_AS_TEXT,
          READS_NUMBERS_AS_DATES,
          HAS_ZERO_DATES,
          STRIPS_PADDING,
          RETURNS_CLOBS,
          GETTERS_CAST ->
          false;
    };
  }

  @Override
  public int length(Column.Type type, String text) {
    return type.charset().equals("sql_ascii")
        ? text.getBytes(StandardCharsets.UTF_8).length
        : text.codePointCount(0, text.length());
  }

  @Override
  public RoundingMode floatRounding(boolean negative) {
    return RoundingMode.HALF_EVEN;
  }

  @Override
  public int fractionDigits() {
    return 6;
  }

  @Override
  public TimeRounding timeRounding() {
    return TimeRounding.ROUND;
  }

  @Override
  public TimeRounding timeRounding(Session session) {
    return timeRounding();
  }

  @Override
  public boolean roundsBySession() {
    return false;
  }

  @Override
  public FractionPadding fractionPadding(ResultSet rows) {
    return FractionPadding.NONE;
  }

  @Override
  public boolean holdsText(Object value) {
    return value.getClass().getName().equals("org.postgresql.util.PGobject");
  }

  @Override
  public String bytesLiteral(String hex) {
    return "decode('" + hex + "', 'hex')";
  }
}
