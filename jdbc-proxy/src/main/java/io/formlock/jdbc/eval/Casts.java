package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.tree.TypeName;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CAST, to text, number, date and interval types. */
public final class Casts {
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

  /** A whole number that fits a long. */
  public static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}(?!\\d)");

  private final Environment env;
  private final Coercion coercion;

  public Casts(Environment env) {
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
    return env.types().cast(env, from, name.name(), kind, sizes);
  }

  /** A cast to a double, a date, a timestamp, an interval or a truth value. */
  public Expr plain(Expr from, TypeKind kind, List<Integer> sizes) throws SQLException {
    if (kind == TypeKind.DOUBLE && sizes.stream().anyMatch(bits -> bits <= 24)) {
      throw env.unsupported("a cast to a single-precision number");
    } else if (kind == TypeKind.INTERVAL) {
      return DateArithmetic.interval(env, from, null);
    } else if (kind == TypeKind.TIMESTAMP) {
      return timestamp(from, sizes.isEmpty() ? 6 : sizes.get(0));
    }
    return kind == TypeKind.BOOLEAN
        ? coercion.truth(from)
        : coercion.to(Type.of(kind), from.precise());
  }

  public Expr timestamp(Expr from, int scale) throws SQLException {
    long unit = (long) Math.pow(10, 9.0 - Math.min(scale, 9));
    return coercion
        .time(from)
        .map(
            Type.of(TypeKind.TIMESTAMP, 0, scale),
            time -> {
              if (((LocalDateTime) time).get(ChronoField.NANO_OF_SECOND) % unit != 0) {
                throw env.unsupported("a cast that rounds a time");
              }
              return time;
            });
  }

  /** Cuts a text to the length in {@code sizes}, if there is one, and perhaps pads it to that. */
  public Expr text(Expr from, Type type, List<Integer> sizes, boolean pads) throws SQLException {
    Expr text = type.kind() == TypeKind.CHAR && from.kind().isText() ? from : coercion.text(from);
    int size = sizes.isEmpty() ? -1 : sizes.get(0);
    int length = size < 0 ? (pads ? 1 : Integer.MAX_VALUE) : size;
    return text.map(
        new Type(type.kind(), Math.max(size, pads ? 1 : 0), 0, type.rules(), null),
        value -> {
          String cut = TextFunctions.slice(env, (String) value, 0, length);
          return pads ? cut + " ".repeat(length - TextFunctions.length(env, cut)) : cut;
        });
  }

  /** A cast to an integer. A double that lies halfway goes to the even one. */
  public Expr integer(Expr from, Type type, TypeKind range) throws SQLException {
    if (from.kind().isText()) {
      return from.map(
          type,
          value -> {
            String text = ((String) value).strip();
            if (INTEGER.matcher(text).matches()) {
              return coercion.checked(Long.parseLong(text), range);
            }
            coercion.parseNumber(value);
            throw env.unsupported("a cast of such a text to an integer");
          });
    } else if (from.kind() == TypeKind.BOOLEAN) {
      return from.map(type, value -> (Boolean) value ? 1L : 0L);
    }
    RoundingMode mode =
        from.kind() == TypeKind.DOUBLE ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP;
    return coercion
        .number(from)
        .precise()
        .map(type, value -> coercion.whole(Coercion.decimal(value).setScale(0, mode), range));
  }

  /** The operand of a cast to a decimal. */
  public Expr number(Expr from) throws SQLException {
    if (from.kind().isText()) {
      return from.map(Type.of(TypeKind.DECIMAL), coercion::parseNumber);
    }
    return from.type().isDecimalFloat() && from.kind().isNumber()
        ? from
        : coercion.number(from).precise();
  }

  /**
   * Rounds a number to the precision and scale in {@code sizes}, or else to so many whole digits.
   */
  public Expr decimal(Expr number, List<Integer> sizes, int usualPrecision) {
    int precision = sizes.isEmpty() ? usualPrecision : sizes.get(0);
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
