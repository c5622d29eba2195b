package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TimeRounding;
import io.formlock.jdbc.dialect.mariadb.MariaDbValues;
import io.formlock.jdbc.sql.lex.Setting;

/** Where MySQL treats values otherwise than MariaDB does. */
final class MySqlValues extends MariaDbValues {

  @Override
  public TimeRounding timeRounding() {
    return TimeRounding.ROUND_DATES_TOO;
  }

  @Override
  public TimeRounding timeRounding(Session session) {
    return session.syntax().has(Setting.TIME_TRUNCATE_FRACTIONAL)
        ? TimeRounding.TRUNCATE
        : timeRounding();
  }
}
