package io.formlock.jdbc.dialect.h2.eval;

import io.formlock.jdbc.dialect.h2.collation.H2Collations;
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
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** H2's constants, casts and conversions. */
final class H2Types implements TypeRules {

  @Override
  public TypeKind textKind() {
    return TypeKind.VARCHAR;
  }

  @Override
  public TypeKind commonText(TypeKind a, TypeKind b) {
    return a == TypeKind.CHAR && b == TypeKind.CHAR ? a : TypeKind.VARCHAR;
  }

  @Override
  public boolean prevails(Type.Rules a, Type.Rules b) {
    return b.type().isEmpty();
  }

  @Override
  public boolean isUtf8(Environment env, Type text) {
    return true;
  }

  @Override
  public String truthText(boolean truth) {
    return truth ? "TRUE" : "FALSE";
  }

  @Override
  public BigDecimal notANumber(Environment env, BigDecimal leading) throws SQLException {
    throw env.failure("a text is not a number", "22018");
  }

  @Override
  public Expr text(Environment env, String value, boolean bound) throws SQLException {
    return value.isEmpty() && env.setting("mode").equalsIgnoreCase("Oracle")
        ? Expr.constant(Type.NULL, null)
        : Expr.constant(Type.of(TypeKind.UNTYPED, value.length(), 0), value);
  }

  @Override
  public Type integer(long value, boolean wide) {
    return wide || value != (int) value ? Type.BIGINT : Type.INTEGER;
  }

  @Override
  public Expr scientific(Environment env, String literal) throws SQLException {
    throw env.unsupported("a number written like this");
  }

  @Override
  public @Nullable Expr parameter(Environment env, Object value) throws SQLException {
    if (value instanceof LocalDateTime time) {
      return Constants.timestamp(time);
    } else if (value instanceof OffsetDateTime time) {
      return new Constants(env).zoned(time);
    } else if (value instanceof Instant time) {
      return parameter(env, time.atOffset(ZoneOffset.UTC));
    } else if (value instanceof ZonedDateTime time) {
      return parameter(env, time.toOffsetDateTime());
    }
    return value instanceof Double ? Expr.constant(Type.DOUBLE, value) : null;
  }

  /** Only if it is exactly what it prints as. */
  @Override
  public boolean comparesAsDouble(float parameter) {
    return Double.valueOf(Float.toString(parameter)).equals((double) parameter);
  }

  @Override
  public Expr gathered(FunctionCall call, Expr argument, boolean stored) {
    return argument;
  }

  @Override
  public Expr cast(Environment env, Expr from, String name, TypeKind kind, List<Integer> sizes)
      throws SQLException {
    Casts casts = new Casts(env);
    Coercion coercion = new Coercion(env);
    if (kind.isText()) {
      boolean fixed = kind == TypeKind.CHAR;
      if (fixed && !env.setting("mode").matches("(?i)REGULAR|STRICT|LEGACY")) {
        throw env.unsupported("a cast to CHAR in this mode of H2");
      }
      boolean folded =
          name.equals("VARCHAR_IGNORECASE")
              || (!fixed && env.setting("ignorecase").matches("1|(?i)true"));
      Type.Rules rules = new Type.Rules(folded ? H2Collations.CASELESS_TYPE : "", "OFF");
      return casts.text(from, Type.text(fixed ? kind : TypeKind.VARCHAR, rules), sizes, fixed);
    } else if (kind.isInteger()) {
      Type type = Type.integer(name.equals("SIGNED") ? TypeKind.INTEGER : kind);
      return from.kind() == TypeKind.DOUBLE
          ? from.map(type, value -> coercion.checked(Math.round((Double) value), type.kind()))
          : casts.integer(from, type, type.kind());
    } else if (kind != TypeKind.DECIMAL) {
      return casts.plain(from, kind, sizes);
    } else if (sizes.isEmpty() && !env.setting("mode").equalsIgnoreCase("REGULAR")) {
      throw coercion.mismatch(from.type(), Type.of(kind));
    }
    return casts.decimal(casts.number(from), sizes, H2Numbers.MOST_DIGITS);
  }
}
