package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.parse.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives literals and parameters the types that each database gives them. */
public final class Constants {
  private final Environment env;

  public Constants(Environment env) {
    this.env = env;
  }

  Expr literal(Literal literal) throws SQLException {
    String text = literal.value();
    return switch (literal.type()) {
      case NULL -> Expr.constant(Type.NULL, null);
      case BOOLEAN ->
          Expr.constant(Type.BOOLEAN, text.equals("UNKNOWN") ? null : (Object) text.equals("TRUE"));
      case NUMBER -> number(text);
      case STRING, WORD -> env.types().text(env, text, false);
      case DATE -> parameter(new Coercion(env).parseTime(text).toLocalDate());
      case TIMESTAMP -> parameter(new Coercion(env).parseTime(text));
      default -> throw env.unsupported("a literal of type " + literal.type());
    };
  }

  public Expr number(String text) throws SQLException {
    boolean exponent = text.contains("e") || text.contains("E");
    if (text.length() > 100 || (exponent && !text.matches(".*[eE][+-]?\\d\\d?"))) {
      throw env.unsupported("a number written like this");
    } else if (exponent) {
      return env.types().scientific(env, text);
    }
    BigDecimal number = new BigDecimal(text);
    boolean whole = !text.contains(".") && number.toBigInteger().bitLength() < 64;
    return whole ? integer(number.longValue(), false) : parameter(number);
  }

  private Expr integer(long value, boolean wide) {
    return Expr.constant(env.types().integer(value, wide), value);
  }

  public Expr parameter(@Nullable Object value) throws SQLException {
    if (value == null) {
      return Expr.constant(Type.NULL, null);
    } else if (value instanceof String || value instanceof Character) {
      return env.types().text(env, value.toString(), true);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return integer(((Number) value).longValue(), value instanceof Long);
    } else if (value instanceof BigInteger whole) {
      return parameter(new BigDecimal(whole));
    } else if (value instanceof BigDecimal given && Math.abs((long) given.scale()) < 1000) {
      BigDecimal number = given.setScale(Math.max(0, given.scale()), RoundingMode.UNNECESSARY);
      int precision =
          Math.max(
              number.precision(),
              number.scale() + (env.has(ExpressionQuirk.PRECISION_COUNTS_LEADING_ZERO) ? 1 : 0));
      return Expr.constant(Type.of(TypeKind.DECIMAL, precision, number.scale()), number);
    } else if (value instanceof Boolean) {
      return Expr.constant(Type.BOOLEAN, value);
    } else if (value instanceof LocalDate) {
      return Expr.constant(Type.DATE, value);
    } else if (value instanceof LocalDateTime time
        && time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0) {
      return timestamp(time);
    } else if (value instanceof UntypedTime untyped) {
      Expr time = parameter(untyped.time());
      return env.types()
          .text(
              env, new Coercion(env).print(Objects.requireNonNull(time.get()), time.type()), false);
    } else if (value instanceof UUID) {
      return env.types().text(env, value.toString(), false);
    }
    boolean finite = !(value instanceof Number real) || Double.isFinite(real.doubleValue());
    Expr own = finite ? env.types().parameter(env, value) : null;
    if (own == null) {
      throw env.unsupported("a parameter of class " + value.getClass().getSimpleName());
    }
    return own;
  }

  public static Expr timestamp(LocalDateTime time) {
    return Expr.constant(
        Type.of(TypeKind.TIMESTAMP, 0, time.get(ChronoField.NANO_OF_SECOND) == 0 ? 0 : 6), time);
  }

  /** A time with a zone, by the session's clock. */
  public Expr zoned(OffsetDateTime time) throws SQLException {
    Expr local = parameter(time.atZoneSameInstant(env.zone()).toLocalDateTime());
    return local.as(Type.of(TypeKind.ZONED, 0, local.type().scale()));
  }
}
