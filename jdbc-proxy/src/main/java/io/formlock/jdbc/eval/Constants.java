package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.parse.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives literals and parameters the types that each database gives them. */
final class Constants {
  private final Environment env;

  Constants(Environment env) {
    this.env = env;
  }

  Expr literal(Literal literal) throws SQLException {
    String text = literal.value();
    return switch (literal.type()) {
      case NULL -> Expr.constant(Type.NULL, null);
      case BOOLEAN ->
          Expr.constant(Type.BOOLEAN, text.equals("UNKNOWN") ? null : (Object) text.equals("TRUE"));
      case NUMBER -> number(text);
      case STRING, WORD -> string(text, TypeKind.UNTYPED);
      case DATE -> parameter(new Coercion(env).parseTime(text).toLocalDate());
      case TIMESTAMP -> parameter(new Coercion(env).parseTime(text));
      default -> throw env.unsupported("a literal of type " + literal.type());
    };
  }

  private Expr string(String text, TypeKind kind) throws SQLException {
    if (env.isH2() && text.isEmpty() && env.setting("mode").equalsIgnoreCase("Oracle")) {
      return Expr.constant(Type.NULL, null);
    }
    return Expr.constant(
        Type.of(env.isPostgres() ? kind : TypeKind.UNTYPED, text.length(), 0), text);
  }

  private Expr number(String text) throws SQLException {
    boolean exponent = text.contains("e") || text.contains("E");
    if (text.length() > 100 || (exponent && (env.isH2() || !text.matches(".*[eE][+-]?\\d\\d?")))) {
      throw env.unsupported("a number written like this");
    } else if (exponent && env.isMysql()) {
      return Expr.constant(Type.DOUBLE, Double.valueOf(text));
    }
    BigDecimal number = new BigDecimal(text);
    boolean whole = !exponent && !text.contains(".") && number.toBigInteger().bitLength() < 64;
    return whole ? integer(number.longValue(), false) : parameter(number);
  }

  private Expr integer(long value, boolean wide) {
    int digits = Long.toString(value).replace("-", "").length();
    if (env.isMysql()) {
      return Expr.constant(
          Type.of(digits < 10 ? TypeKind.INTEGER : TypeKind.BIGINT, digits, 0), value);
    }
    return Expr.constant(wide || value != (int) value ? Type.BIGINT : Type.INTEGER, value);
  }

  Expr parameter(@Nullable Object value) throws SQLException {
    if (value == null) {
      return Expr.constant(Type.NULL, null);
    } else if (value instanceof String || value instanceof Character) {
      return string(value.toString(), TypeKind.VARCHAR);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return integer(((Number) value).longValue(), value instanceof Long);
    } else if (value instanceof BigInteger whole) {
      return parameter(new BigDecimal(whole));
    } else if (value instanceof BigDecimal given && Math.abs((long) given.scale()) < 1000) {
      BigDecimal number = given.setScale(Math.max(0, given.scale()), RoundingMode.UNNECESSARY);
      int precision = Math.max(number.precision(), number.scale() + (env.isMysql() ? 1 : 0));
      return Expr.constant(Type.of(TypeKind.DECIMAL, precision, number.scale()), number);
    } else if (value instanceof Double real && Double.isFinite(real)) {
      // MariaDB's drivers write it into the statement, where it reads as a decimal.
      return env.isMysql() ? number(real.toString()) : Expr.constant(Type.DOUBLE, real);
    } else if (value instanceof Boolean) {
      return Expr.constant(Type.BOOLEAN, value);
    } else if (value instanceof LocalDate) {
      return Expr.constant(Type.DATE, value);
    } else if (value instanceof LocalDateTime time
        && (time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 || env.isH2())) {
      return Expr.constant(
          Type.of(TypeKind.TIMESTAMP, 0, time.get(ChronoField.NANO_OF_SECOND) == 0 ? 0 : 6), value);
    } else if (value instanceof LocalDateTime time) {
      // The drivers send microseconds: PostgreSQL's rounds, and MariaDB's cuts.
      return parameter(time.plusNanos(env.isPostgres() ? 500 : 0).truncatedTo(ChronoUnit.MICROS));
    } else if (value instanceof OffsetDateTime time && !env.isMysql()) {
      Expr local = parameter(time.atZoneSameInstant(env.zone()).toLocalDateTime());
      return local.as(Type.of(TypeKind.ZONED, 0, local.type().scale()));
    } else if (value instanceof UntypedTime untyped) {
      Expr time = parameter(untyped.time());
      return string(
          new Coercion(env).print(Objects.requireNonNull(time.get()), time.type()),
          TypeKind.UNTYPED);
    } else if (value instanceof Instant time && env.isH2()) {
      return parameter(time.atOffset(ZoneOffset.UTC));
    } else if (value instanceof ZonedDateTime time && env.isH2()) {
      return parameter(time.toOffsetDateTime());
    } else if (value instanceof Float real && Float.isFinite(real) && env.isMysql()) {
      return number(real.toString());
    } else if (value instanceof UUID) {
      return string(value.toString(), TypeKind.UNTYPED);
    }
    throw env.unsupported("a parameter of class " + value.getClass().getSimpleName());
  }
}
