package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.eval.Casts;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Constants;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.eval.TypeRules;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's constants, casts and conversions. */
final class PostgresTypes implements TypeRules {

  @Override
  public TypeKind textKind() {
    return TypeKind.TEXT;
  }

  @Override
  public TypeKind commonText(TypeKind a, TypeKind b) {
    return a == TypeKind.UNTYPED ? b : a;
  }

  @Override
  public boolean prevails(Type.Rules a, Type.Rules b) {
    return a.type().isEmpty() && b.collation().equals("default");
  }

  @Override
  public boolean isUtf8(Environment env, Type text) throws SQLException {
    return env.setting("server_encoding").equals("UTF8");
  }

  @Override
  public String truthText(boolean truth) {
    return Boolean.toString(truth);
  }

  @Override
  public BigDecimal notANumber(Environment env, BigDecimal leading) throws SQLException {
    throw env.failure("a text is not a number", "22P02");
  }

  @Override
  public Expr text(Environment env, String value, boolean bound) {
    return Expr.constant(
        Type.of(bound ? TypeKind.VARCHAR : TypeKind.UNTYPED, value.length(), 0), value);
  }

  @Override
  public Type integer(long value, boolean wide) {
    return wide || value != (int) value ? Type.BIGINT : Type.INTEGER;
  }

  @Override
  public Expr scientific(Environment env, String literal) throws SQLException {
    return new Constants(env).parameter(new BigDecimal(literal));
  }

  @Override
  public @Nullable Expr parameter(Environment env, Object value) throws SQLException {
    if (value instanceof LocalDateTime time) {
      // The driver rounds to microseconds.
      return Constants.timestamp(time.plusNanos(500).truncatedTo(ChronoUnit.MICROS));
    } else if (value instanceof OffsetDateTime time) {
      return new Constants(env).zoned(time);
    }
    return value instanceof Double ? Expr.constant(Type.DOUBLE, value) : null;
  }

  @Override
  public boolean comparesAsDouble(float parameter) {
    return true;
  }

  @Override
  public Expr gathered(FunctionCall call, Expr argument, boolean stored) {
    return argument;
  }

  @Override
  public Expr cast(Environment env, Expr from, String name, TypeKind kind, List<Integer> sizes)
      throws SQLException {
    Casts casts = new Casts(env);
    if (kind.isText()) {
      Type.Rules own = from.type().rules();
      Type type = Type.text(kind, own == null ? null : new Type.Rules("", own.collation()));
      return casts.text(
          from, type, sizes, kind == TypeKind.CHAR && !(name.equals("BPCHAR") && sizes.isEmpty()));
    } else if (kind.isInteger()) {
      return casts.integer(from, Type.integer(kind), kind);
    } else if (kind != TypeKind.DECIMAL) {
      return casts.plain(from, kind, sizes);
    }
    Expr number = casts.number(from);
    Expr exact =
        number.map(
            Type.of(kind),
            number.kind() == TypeKind.DOUBLE ? PostgresTypes::fifteenDigits : Coercion::decimal);
    return sizes.isEmpty() ? exact : casts.decimal(exact, sizes, 0);
  }

  /** PostgreSQL turns a double into a decimal by printing so many. */
  private static BigDecimal fifteenDigits(Object real) {
    BigDecimal digits =
        new BigDecimal((Double) real)
            .round(new MathContext(15, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
    return digits.setScale(Math.max(0, digits.scale()), RoundingMode.UNNECESSARY);
  }
}
