package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Column;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;

/** How one database and its drivers take, keep and give back values. */
public interface ValueRules {
  /** Answer with a switch that has no default, so that a new habit cannot be overlooked. */
  boolean has(ValueHabit habit);

  /** The length of a text, in the unit of a column's width. */
  int length(Column.Type type, String text);

  /** How a floating-point number becomes an integer. */
  RoundingMode floatRounding(boolean negative);

  /** The digits of a second that it reads, before a time meets a column. */
  int fractionDigits();

  /** How it rounds times under its default settings. */
  TimeRounding timeRounding();

  /** How it rounds times in a session. */
  TimeRounding timeRounding(Session session);

  /** Whether a session's settings can change {@link #timeRounding()}. */
  boolean roundsBySession();

  /** How the driver that made a result set pads a timestamp. */
  FractionPadding fractionPadding(ResultSet rows) throws SQLException;

  /** Whether a value is a driver's own holder of text, which its {@code toString} gives. */
  boolean holdsText(Object value);

  /** SQL for the bytes with these hexadecimal digits. */
  String bytesLiteral(String hex);
}
