package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.dialect.mariadb.eval.MariaDbNumbers;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** MySQL's arithmetic, whose integers are all BIGINTs. */
final class MySqlNumbers extends MariaDbNumbers {

  @Override
  public Type integerType(int digits) {
    return Type.of(TypeKind.BIGINT, digits, 0);
  }

  @Override
  public Type wholePartType(int digits) {
    return integerType(digits);
  }

  /** Whether it is an integer that makes the result of arithmetic unsigned. */
  private static boolean isUnsigned(Type type) {
    return type.kind().isInteger() && (type.isUnsigned() || type.isYear());
  }

  private static Type unsigned(int digits) {
    Type type = Type.of(TypeKind.BIGINT, digits, 0);
    return type.withOrigin(
        ColumnInfo.made(type, Types.BIGINT, "BIGINT UNSIGNED", BigInteger.class));
  }

  /** The type of ABS and ROUND of an integer. */
  Type sameSign(Type integer) {
    return isUnsigned(integer) ? unsigned(integer.precision()) : integerType(integer.precision());
  }

  /** Unsigned integers are common here, since YEAR and ROW_NUMBER give them. */
  @Override
  public Expr apply(Environment env, String operator, Expr left, Expr right) throws SQLException {
    Expr result = super.apply(env, operator, signed(left), signed(right));
    boolean unsigned =
        isUnsigned(left.type()) || (isUnsigned(right.type()) && !operator.equals("%"));
    if (!unsigned || !result.kind().isInteger()) {
      return result;
    } else if (result.type().precision() > 18) {
      throw env.unsupported("unsigned arithmetic that can pass 18 digits");
    }
    return result.map(
        unsigned(result.type().precision()),
        value -> {
          // It is an error, unless sql_mode has NO_UNSIGNED_SUBTRACTION.
          if ((Long) value < 0) {
            throw env.unsupported("unsigned arithmetic that goes below zero; cast to SIGNED");
          }
          return value;
        });
  }

  private static Expr signed(Expr number) {
    Type type = number.type();
    return isUnsigned(type) && type.precision() > 0
        ? number.as(Type.of(type.kind(), type.precision(), 0))
        : number;
  }

  /** The newer releases round a quotient at once, where the older ones hold more of its digits. */
  @Override
  protected Expr divide(Environment env, Expr a, Expr b) throws SQLException {
    Expr quotient = super.divide(env, a, b);
    return switch (Release.of(env)) {
      case EIGHT -> quotient;
      case NINE_SIX -> quotient.map(quotient.type(), shown -> shown);
      case BETWEEN ->
          Expr.strict(
              quotient.type(),
              List.of(quotient, quotient.precise()),
              v -> {
                if (((BigDecimal) v[0]).compareTo((BigDecimal) v[1]) != 0) {
                  throw env.unsupported("an inexact quotient on MySQL 9.0 to 9.5");
                }
                return v[0];
              });
    };
  }

  @Override
  public Type rankType(String function) {
    return unsigned(10);
  }

  /** Rounding never adds places. */
  @Override
  protected Type roundedType(Type from, int places, RoundingMode mode) {
    return from.kind().isInteger()
        ? sameSign(from)
        : super.roundedType(from, Math.min(places, from.scale()), mode);
  }
}
