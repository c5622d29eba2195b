package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.dialect.mariadb.eval.MariaDbResults;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.DriverValue;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;

/** Result columns on MySQL, where a condition is a BIGINT. */
final class MySqlResults extends MariaDbResults {

  private static final Type FOUR_DIGITS = Type.of(TypeKind.INTEGER, 4, 0);

  /** The type of {@code YEAR()}. */
  static final Type YEAR =
      FOUR_DIGITS.withOrigin(ColumnInfo.made(FOUR_DIGITS, Types.DATE, "YEAR", Date.class));

  /** Unlike a YEAR column, what {@code YEAR()} gives is compared as any number is. */
  @Override
  public TypeKind kind(ColumnInfo info, boolean mayBeText) {
    return info.typeName().equals("YEAR") && info.table().name().isEmpty()
        ? TypeKind.INTEGER
        : super.kind(info, mayBeText);
  }

  /** A temporary table keeps an integer of under nine digits in an INT. */
  @Override
  public Expr buffered(Expr item) {
    Type type = item.type();
    if (type.kind() == TypeKind.BOOLEAN) {
      return item.map(Type.of(TypeKind.INTEGER, 1, 0), truth -> (Boolean) truth ? 1L : 0L);
    } else if ((type.kind() != TypeKind.BIGINT && !type.isYear())
        || type.precision() == 0
        || type.precision() >= 9) {
      return item;
    }
    Type held = Type.of(TypeKind.INTEGER, type.precision(), 0);
    return item.as(
        type.isUnsigned() || type.isYear()
            ? held.withOrigin(ColumnInfo.made(held, Types.INTEGER, "INT UNSIGNED", Long.class))
            : held);
  }

  /** It has a minus zero. The drivers show a year as its first day. */
  @Override
  public Object sent(Environment env, Object value, Type type) throws SQLException {
    if (!type.isYear() || !(value instanceof Long year)) {
      return value;
    } else if (year < ResultRules.FIRST_GREGORIAN_YEAR
        || env.url().contains("yearIsDateType=false")) {
      throw env.unsupported("YEAR() as a result column; cast it to SIGNED");
    }
    Date day = Date.valueOf(LocalDate.of(year.intValue(), 1, 1));
    return new DriverValue(
        day, prefersJavaTime(env) ? day.toString() : year.toString(), year.intValue(), null);
  }

  @Override
  public ColumnInfo describe(Environment env, Type type) throws SQLException {
    return type.kind() == TypeKind.BOOLEAN || type.kind() == TypeKind.BIGINT
        ? ColumnInfo.made(type, Types.BIGINT, "BIGINT", Long.class)
        : super.describe(env, type);
  }
}
