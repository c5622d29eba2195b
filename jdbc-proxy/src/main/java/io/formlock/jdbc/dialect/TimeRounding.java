package io.formlock.jdbc.dialect;

/** What a server does with a fraction of a second that a column cannot keep. */
public enum TimeRounding {
  TRUNCATE,
  ROUND,
  /** It rounds to the second even on the way to a DATE, which can give the next day. */
  ROUND_DATES_TOO
}
