package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Arithmetic;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.NumberRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;

/** PostgreSQL's arithmetic, in which each NUMERIC has a scale of its own. */
final class PostgresNumbers implements NumberRules {
  private static final Type NUMERIC = Type.of(TypeKind.DECIMAL);

  @Override
  public Expr apply(Environment env, String operator, Expr left, Expr right) throws SQLException {
    Coercion coercion = new Coercion(env);
    Expr a = operand(coercion, left, right);
    Expr b = operand(coercion, right, left);
    TypeKind kind = a.kind().wider(b.kind());
    Arithmetic arithmetic = new Arithmetic(env);
    if (operator.equals("DIV") || (kind == TypeKind.DOUBLE && operator.equals("%"))) {
      throw coercion.mismatch(a.type(), b.type());
    } else if (kind == TypeKind.DOUBLE) {
      return arithmetic.doubles(operator, a, b);
    } else if (kind.isInteger()) {
      return arithmetic.integers(operator, a, b, Type.integer(kind));
    }
    return arithmetic.decimals(
        operator,
        a,
        b,
        NUMERIC,
        operator.equals("/") ? PostgresNumbers::quotient : Arithmetic::remainder);
  }

  private static Expr operand(Coercion coercion, Expr operand, Expr other) throws SQLException {
    boolean typedByOther = operand.kind() == TypeKind.UNTYPED && other.kind().isNumber();
    return typedByOther ? coercion.to(other.type(), operand) : coercion.number(operand);
  }

  private static BigDecimal quotient(BigDecimal a, BigDecimal b) {
    return a.divide(b, quotientScale(a, b), RoundingMode.HALF_UP);
  }

  /** Enough for 16 significant digits, estimated from the leading digits in base 10,000. */
  private static int quotientScale(BigDecimal a, BigDecimal b) {
    int weight = weight(a) - weight(b) - (leading(a) <= leading(b) ? 1 : 0);
    return Math.min(1000, Math.max(Math.max(16 - 4 * weight, 0), Math.max(a.scale(), b.scale())));
  }

  private static int weight(BigDecimal number) {
    return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, 4);
  }

  private static int leading(BigDecimal number) {
    return number.abs().movePointLeft(4 * weight(number)).intValue();
  }

  @Override
  public Type negated(Type integer) {
    return integer;
  }

  @Override
  public Expr round(Call call, Expr number, int places, RoundingMode mode) throws SQLException {
    // There is no such function of an integer, and the one of a double is preferred.
    if (number.kind() == TypeKind.DOUBLE || (number.kind().isInteger() && call.count() == 1)) {
      if (places != 0) {
        throw call.unsupported();
      }
      return NumberFunctions.roundedDouble(
          number, 0, mode == RoundingMode.HALF_UP ? RoundingMode.HALF_EVEN : mode);
    }
    return NumberFunctions.rounded(
        call, number, places, mode, NumberFunctions.roundedType(number.type(), places, mode));
  }

  @Override
  public Type countType() {
    return Type.BIGINT;
  }

  @Override
  public Type rankType(String function) {
    return function.equals("NTILE") ? Type.INTEGER : Type.BIGINT;
  }

  @Override
  public Aggregate sum(Call call) throws SQLException {
    Expr number = call.number(0);
    return switch (number.kind()) {
      case DOUBLE -> Aggregate.ofDoubles(number, false);
      case SMALLINT, INTEGER -> Aggregate.ofIntegers(call, number);
      default ->
          Aggregate.ofDecimals(
              Aggregate.widened(number.type(), 10, 0), number, (sum, count) -> sum);
    };
  }

  @Override
  public Aggregate average(Call call) throws SQLException {
    Expr number = call.number(0);
    return number.kind() == TypeKind.DOUBLE
        ? Aggregate.ofDoubles(number, true)
        : Aggregate.ofDecimals(
            Aggregate.widened(number.type(), 0, 0),
            number,
            (sum, count) -> quotient(sum, BigDecimal.valueOf(count)));
  }
}
