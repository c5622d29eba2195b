package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TimeRounding;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Setting;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;

/** How MariaDB, its driver and Connector/J treat values. */
public class MariaDbValues implements ValueRules {

  @Override
  public boolean has(ValueHabit habit) {
    return switch (habit) {
      case BINDS_AS_TEXT,
          LITERALS_WIDEN_CHOICES,
          READS_BYTES_AS_TEXT,
          READS_NUMBERS_AS_DATES,
          HAS_ZERO_DATES,
          STRIPS_PADDING ->
          true;
      case INFERS_PARAMETER_TYPES,
          LITERALS_TYPE_PARAMETERS,
          MAY_DROP_TIME_OF_DAY,
          RETURNS_CLOBS,
          GETTERS_CAST ->
          false;
    };
  }

  @Override
  public int length(Column.Type type, String text) {
    return type.name().endsWith("text")
        ? text.getBytes(StandardCharsets.UTF_8).length
        : text.codePointCount(0, text.length());
  }

  @Override
  public RoundingMode floatRounding(boolean negative) {
    return RoundingMode.HALF_UP;
  }

  @Override
  public int fractionDigits() {
    return 6;
  }

  @Override
  public TimeRounding timeRounding() {
    return TimeRounding.TRUNCATE;
  }

  @Override
  public TimeRounding timeRounding(Session session) {
    return session.syntax().has(Setting.TIME_ROUND_FRACTIONAL)
        ? TimeRounding.ROUND
        : timeRounding();
  }

  @Override
  public boolean roundsBySession() {
    return true;
  }

  @Override
  public FractionPadding fractionPadding(ResultSet rows) throws SQLException {
    return rows.getMetaData().getClass().getName().startsWith("com.mysql.")
        ? FractionPadding.TO_SCALE
        : FractionPadding.TO_MICROSECONDS;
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
