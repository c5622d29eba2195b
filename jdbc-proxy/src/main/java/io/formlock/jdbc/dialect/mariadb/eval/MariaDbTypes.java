package io.formlock.jdbc.dialect.mariadb.eval;

import io.formlock.jdbc.eval.Casts;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Constants;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.eval.TypeRules;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** MariaDB's constants, casts and conversions. */
public class MariaDbTypes implements TypeRules {

  @Override
  public TypeKind textKind() {
    return TypeKind.VARCHAR;
  }

  @Override
  public TypeKind commonText(TypeKind a, TypeKind b) {
    return TypeKind.VARCHAR;
  }

  @Override
  public boolean prevails(Type.Rules a, Type.Rules b) {
    String charset = a.collation().replaceFirst("_.*", "_");
    return b.collation().startsWith(charset)
        ? a.collation().endsWith("_bin") && !b.collation().endsWith("_bin")
        : charset.equals("utf8mb4_") && b.collation().matches("(latin1|ascii|utf8|utf8mb3)_.*");
  }

  @Override
  public boolean isUtf8(Environment env, Type text) throws SQLException {
    return env.collation(text).name().startsWith("utf8");
  }

  @Override
  public String truthText(boolean truth) {
    return truth ? "1" : "0";
  }

  @Override
  public BigDecimal notANumber(Environment env, BigDecimal leading) {
    return leading;
  }

  @Override
  public Expr text(Environment env, String value, boolean bound) {
    return Expr.constant(Type.of(TypeKind.UNTYPED, value.length(), 0), value);
  }

  @Override
  public Type integer(long value, boolean wide) {
    int digits = Long.toString(value).replace("-", "").length();
    return Type.of(digits < 10 ? TypeKind.INTEGER : TypeKind.BIGINT, digits, 0);
  }

  @Override
  public Expr scientific(Environment env, String literal) {
    return Expr.constant(Type.DOUBLE, Double.valueOf(literal));
  }

  /** The drivers cut a time to microseconds, and write a number into the statement. */
  @Override
  public @Nullable Expr parameter(Environment env, Object value) throws SQLException {
    if (value instanceof LocalDateTime time) {
      return Constants.timestamp(time.truncatedTo(ChronoUnit.MICROS));
    }
    return value instanceof Double || value instanceof Float
        ? new Constants(env).number(value.toString())
        : null;
  }

  @Override
  public boolean comparesAsDouble(float parameter) {
    return false;
  }

  /** The integer that {@code MAX} or {@code LAG} gives back is widened unless a table holds it. */
  @Override
  public Expr gathered(FunctionCall call, Expr argument, boolean stored) {
    if (!call.upperName().matches("MIN|MAX|LAG|LEAD|(FIRST|LAST)_VALUE")
        || !argument.kind().isInteger()
        || argument.type().isUnsigned()) {
      return argument;
    } else if (!stored) {
      return argument.as(Type.of(TypeKind.BIGINT, argument.type().precision(), 0));
    }
    return argument.type().isBooleanColumn()
        ? argument.as(Type.of(TypeKind.INTEGER, 1, 0))
        : argument;
  }

  @Override
  public Expr cast(Environment env, Expr from, String name, TypeKind kind, List<Integer> sizes)
      throws SQLException {
    Casts casts = new Casts(env);
    if (kind.isText()) {
      // The result has the connection's collation, which prevails as a column's does.
      Type.Rules rules = new Type.Rules("", env.collation(Type.NULL).name());
      return casts.text(from, Type.text(TypeKind.VARCHAR, rules), sizes, false);
    } else if (kind.isInteger()) {
      Type type = castIntegerType(from.type());
      Expr signed =
          from.kind().isText()
              ? from.map(type, text -> leadingInteger(env, (String) text))
              : casts.integer(from, type, kind);
      return name.startsWith("UNSIGNED") ? unsigned(env, signed) : signed;
    } else if (kind == TypeKind.DOUBLE && (name.equals("FLOAT") || !sizes.isEmpty())) {
      throw env.unsupported("a cast to a single-precision number");
    }
    return switch (kind) {
      case DECIMAL -> casts.decimal(casts.number(from), sizes, 10);
      case TIMESTAMP -> casts.timestamp(from, sizes.isEmpty() ? 0 : sizes.get(0));
      default -> casts.plain(from, kind, sizes);
    };
  }

  /** It follows the operand's width, which is not known for a text that was worked out. */
  protected Type castIntegerType(Type given) {
    int width = given.precision() + (given.kind().isText() ? 0 : given.scale() > 0 ? 2 : 1);
    boolean known = given.precision() > 0 && (given.kind().isNumber() || given.kind().isText());
    return known
        ? Type.of(width > 9 ? TypeKind.BIGINT : TypeKind.INTEGER, given.precision(), 0)
        : Type.of(TypeKind.BIGINT);
  }

  private static long leadingInteger(Environment env, String text) throws SQLException {
    Matcher number = Casts.INTEGER.matcher(text.strip());
    if (number.lookingAt()) {
      return Long.parseLong(number.group());
    } else if (new Coercion(env).parseNumber(text).abs().compareTo(BigDecimal.ONE) < 0) {
      return 0;
    }
    throw env.unsupported("a cast of such a text to an integer");
  }

  private static Expr unsigned(Environment env, Expr signed) {
    Type type =
        Type.BIGINT.withOrigin(
            ColumnInfo.made(Type.BIGINT, Types.BIGINT, "BIGINT UNSIGNED", BigInteger.class));
    return signed.map(
        type,
        value -> {
          if ((Long) value < 0) {
            throw env.unsupported("a cast of a negative number to UNSIGNED");
          }
          return value;
        });
  }
}
