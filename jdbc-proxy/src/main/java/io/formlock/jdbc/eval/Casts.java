package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.tree.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CAST, to text, number, date and interval types. */
final class Casts {
  private static final Map<String, TypeKind> KINDS = new HashMap<>();

  static {
    name(TypeKind.CHAR, "CHAR,CHARACTER,BPCHAR,NCHAR");
    name(TypeKind.VARCHAR, "VARCHAR,CHARACTER VARYING,CHAR VARYING,NVARCHAR,VARCHAR_IGNORECASE");
    name(TypeKind.TEXT, "TEXT");
    name(TypeKind.SMALLINT, "SMALLINT,INT2");
    name(TypeKind.INTEGER, "INT,INTEGER,INT4");
    name(
        TypeKind.BIGINT,
        "BIGINT,INT8,SIGNED,SIGNED INTEGER,SIGNED INT,UNSIGNED,UNSIGNED INTEGER,UNSIGNED INT");
    name(TypeKind.DECIMAL, "DECIMAL,NUMERIC,DEC");
    name(TypeKind.DOUBLE, "DOUBLE,DOUBLE PRECISION,FLOAT8,FLOAT");
    name(TypeKind.DATE, "DATE");
    name(TypeKind.TIMESTAMP, "TIMESTAMP,DATETIME,TIMESTAMP WITHOUT TIME ZONE");
    name(TypeKind.INTERVAL, "INTERVAL");
    name(TypeKind.BOOLEAN, "BOOLEAN,BOOL");
  }

  private final Environment env;
  private final Coercion coercion;

  Casts(Environment env) {
    this.env = env;
    this.coercion = new Coercion(env);
  }

  private static void name(TypeKind kind, String names) {
    Stream.of(names.split(",", -1)).forEach(name -> KINDS.put(name, kind));
  }

  /** The kind of a type or of its elements, or null if it is not on the list. */
  static @Nullable TypeKind kind(TypeName type) {
    boolean sized = type.arguments().stream().allMatch(size -> size.matches("\\d{1,6}"));
    return sized ? KINDS.get(type.name().replaceFirst("^PG_CATALOG\\.", "")) : null;
  }

  Expr apply(Expr from, TypeName name) throws SQLException {
    TypeKind kind = Objects.requireNonNull(kind(name));
    List<Integer> sizes = name.arguments().stream().map(Integer::valueOf).toList();
    if (kind.isText()) {
      return text(from, name.name(), kind, sizes.isEmpty() ? -1 : sizes.get(0));
    } else if (name.name().startsWith("UNSIGNED")) {
      return unsigned(integer(from, kind));
    } else if (kind.isInteger()) {
      return integer(from, env.isH2() && name.name().equals("SIGNED") ? TypeKind.INTEGER : kind);
    } else if (kind == TypeKind.DOUBLE
        && (env.isMysql()
            ? name.name().equals("FLOAT") || !sizes.isEmpty()
            : sizes.stream().anyMatch(bits -> bits <= 24))) {
      throw env.unsupported("a cast to a single-precision number");
    } else if (kind == TypeKind.DECIMAL) {
      return decimal(from, sizes);
    } else if (kind == TypeKind.INTERVAL) {
      return DateArithmetic.interval(env, from, null);
    } else if (kind == TypeKind.TIMESTAMP) {
      int scale = sizes.isEmpty() ? (env.isMysql() ? 0 : 6) : sizes.get(0);
      return coercion
          .time(from)
          .map(
              Type.of(kind, 0, scale),
              time -> {
                if (((LocalDateTime) time).get(ChronoField.NANO_OF_SECOND)
                        % (long) Math.pow(10, 9.0 - Math.min(scale, 9))
                    != 0) {
                  throw env.unsupported("a cast that rounds a time");
                }
                return time;
              });
    }
    return kind == TypeKind.BOOLEAN
        ? coercion.truth(from)
        : coercion.to(Type.of(kind), from.precise());
  }

  private Expr text(Expr from, String name, TypeKind kind, int size) throws SQLException {
    Expr text = kind == TypeKind.CHAR && from.kind().isText() ? from : coercion.text(from);
    Type.Rules rules = from.type().rules();
    if (env.isPostgres()) {
      rules = rules == null ? null : new Type.Rules("", rules.collation());
    } else {
      // MariaDB gives the result the connection's collation, and lets it prevail as a column's
      // does.
      boolean folded =
          name.equals("VARCHAR_IGNORECASE")
              || (env.isH2()
                  && kind != TypeKind.CHAR
                  && env.setting("ignorecase").matches("1|(?i)true"));
      rules =
          new Type.Rules(
              folded ? "varchar_ignorecase" : "",
              env.isH2() ? "OFF" : env.collation(Type.NULL).name());
    }
    boolean fixed = kind == TypeKind.CHAR && !env.isMysql() && !(name.equals("BPCHAR") && size < 0);
    int length = size < 0 ? (fixed ? 1 : Integer.MAX_VALUE) : size;
    TypeKind result =
        env.isMysql() || (env.isH2() && kind == TypeKind.TEXT) ? TypeKind.VARCHAR : kind;
    boolean pads =
        fixed && (!env.isH2() || env.setting("mode").matches("(?i)REGULAR|STRICT|LEGACY"));
    if (fixed && !pads) {
      throw env.unsupported("a cast to CHAR in this mode of H2");
    }
    return text.map(
        new Type(result, Math.max(size, fixed ? 1 : 0), 0, rules, null),
        value -> {
          String cut = TextFunctions.slice(env, (String) value, 0, length);
          return pads ? cut + " ".repeat(length - TextFunctions.length(env, cut)) : cut;
        });
  }

  private Expr integer(Expr from, TypeKind kind) throws SQLException {
    int digits = kind == TypeKind.BIGINT ? 19 : kind == TypeKind.INTEGER ? 10 : 5;
    Type type = Type.of(kind, digits, 0);
    if (env.isMysql()) {
      // Its type follows the operand's width, which is not known for a text that was worked out.
      Type given = from.type();
      int width = given.precision() + (given.kind().isText() ? 0 : given.scale() > 0 ? 2 : 1);
      boolean known = given.precision() > 0 && (given.kind().isNumber() || given.kind().isText());
      type =
          known
              ? Type.of(width > 9 ? TypeKind.BIGINT : TypeKind.INTEGER, given.precision(), 0)
              : Type.of(TypeKind.BIGINT);
    }
    if (from.kind().isText()) {
      return from.map(
          type,
          value -> {
            Matcher number =
                Pattern.compile("[+-]?\\d{1,18}(?!\\d)").matcher(((String) value).strip());
            if (env.isMysql() ? number.lookingAt() : number.matches()) {
              return coercion.checked(Long.parseLong(number.group()), kind);
            } else if (env.isMysql()
                && coercion.parseNumber(value).abs().compareTo(BigDecimal.ONE) < 0) {
              return 0L;
            }
            coercion.parseNumber(value);
            throw env.unsupported("a cast of such a text to an integer");
          });
    } else if (from.kind() == TypeKind.BOOLEAN) {
      return from.map(type, value -> (Boolean) value ? 1L : 0L);
    }
    RoundingMode mode =
        from.kind() == TypeKind.DOUBLE && !env.isH2()
            ? RoundingMode.HALF_EVEN
            : RoundingMode.HALF_UP;
    if (from.kind() == TypeKind.DOUBLE && env.isH2()) {
      return from.map(type, value -> coercion.checked(Math.round((Double) value), kind));
    }
    return coercion
        .number(from)
        .precise()
        .map(type, value -> coercion.whole(Coercion.decimal(value).setScale(0, mode), kind));
  }

  /** PostgreSQL turns a double into a decimal by printing so many. */
  private static BigDecimal fifteenDigits(Object real) {
    BigDecimal digits =
        new BigDecimal((Double) real)
            .round(new MathContext(15, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
    return digits.setScale(Math.max(0, digits.scale()), RoundingMode.UNNECESSARY);
  }

  private Expr unsigned(Expr signed) {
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

  private Expr decimal(Expr from, List<Integer> sizes) throws SQLException {
    Expr number =
        from.kind().isText()
            ? from.map(Type.of(TypeKind.DECIMAL), coercion::parseNumber)
            : from.type().isDecimalFloat() && from.kind().isNumber()
                ? from
                : coercion.number(from).precise();
    if (number.kind() == TypeKind.DOUBLE && env.isPostgres()) {
      number = number.map(Type.of(TypeKind.DECIMAL), Casts::fifteenDigits);
    }
    if (sizes.isEmpty() && env.isH2() && !env.setting("mode").equalsIgnoreCase("REGULAR")) {
      throw coercion.mismatch(from.type(), Type.of(TypeKind.DECIMAL));
    } else if (sizes.isEmpty() && env.isPostgres()) {
      return number.map(Type.of(TypeKind.DECIMAL), Coercion::decimal);
    }
    int precision =
        sizes.isEmpty() ? (env.isMysql() ? 10 : Arithmetic.H2_MOST_DIGITS) : sizes.get(0);
    int scale = sizes.size() > 1 ? sizes.get(1) : 0;
    return number.map(
        Type.of(TypeKind.DECIMAL, precision, scale),
        value -> {
          BigDecimal rounded = Coercion.decimal(value).setScale(scale, RoundingMode.HALF_UP);
          if (precision > 0 && rounded.signum() != 0 && rounded.precision() > precision) {
            throw env.outOfRange();
          }
          return rounded;
        });
  }
}
