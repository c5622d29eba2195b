package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TimeRounding;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.schema.Column;
import java.math.RoundingMode;
import java.sql.ResultSet;

/** How H2 treats values. */
final class H2Values implements ValueRules {

  @Override
  public boolean has(ValueHabit habit) {
    return switch (habit) {
      case LITERALS_TYPE_PARAMETERS, READS_BYTES_AS_TEXT, RETURNS_CLOBS, GETTERS_CAST -> true;
      case INFERS_PARAMETER_TYPES,
          BINDS_AS_TEXT,
          LITERALS_WIDEN_CHOICES,
          READS_NUMBERS_AS_DATES,
          HAS_ZERO_DATES,
          MAY_DROP_TIME_OF_DAY,
          STRIPS_PADDING ->
          false;
    };
  }

  @Override
  public int length(Column.Type type, String text) {
    return text.length();
  }

  @Override
  public RoundingMode floatRounding(boolean negative) {
    return negative ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
  }

  @Override
  public int fractionDigits() {
    return 9;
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
    return false;
  }

  @Override
  public String bytesLiteral(String hex) {
    return "X'" + hex + "'";
  }
}
