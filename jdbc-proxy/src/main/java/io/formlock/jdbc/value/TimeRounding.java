package io.formlock.jdbc.value;

import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;

/** What a server does with a fraction of a second that a column cannot keep. */
enum TimeRounding {
  TRUNCATE,
  ROUND,
  /** MySQL rounds to the second even on the way to a DATE, which can give the next day. */
  ROUND_DATES_TOO;

  static TimeRounding of(Product dialect) {
    return dialect == Product.MYSQL ? TRUNCATE : ROUND;
  }

  static TimeRounding of(Syntax syntax) {
    if (syntax.isMySqlServer()) {
      return syntax.has(Setting.TIME_TRUNCATE_FRACTIONAL) ? TRUNCATE : ROUND_DATES_TOO;
    }
    return syntax.has(Setting.TIME_ROUND_FRACTIONAL) ? ROUND : of(syntax.product());
  }
}
