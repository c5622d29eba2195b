package io.formlock.jdbc.eval;

import static java.math.RoundingMode.HALF_UP;

import io.formlock.jdbc.dialect.Conversions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conversions that a database makes unasked, when values of two types meet. */
public final class Coercion {
  private static final Pattern NUMBER =
      Pattern.compile(
          "\\s*[+-]?(\\d{1,200}(\\.\\d{0,200})?|\\.\\d{1,200})([eE][+-]?\\d{1,2}(?!\\d))?");
  private static final Pattern ISO_TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d?-\\d\\d?|\\d{8}$|\\d{4}/\\d\\d/\\d\\d)([ T]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?)?");

  private final Environment env;

  public Coercion(Environment env) {
    this.env = env;
  }

  /** The type of something that is one of several, as in CASE, COALESCE and UNION. */
  public Type common(List<Type> types) throws SQLException {
    Type common = Type.NULL;
    for (Type type : types) {
      common = common(common, type);
    }
    return common;
  }

  private Type common(Type a, Type b) throws SQLException {
    TypeKind x = a.kind();
    TypeKind y = b.kind();
    if (x == TypeKind.NULL || y == TypeKind.NULL) {
      return x == TypeKind.NULL ? b : a;
    } else if (x.isText() && y.isText()) {
      TypeKind kind = env.types().commonText(x, y);
      return new Type(kind, Math.max(a.precision(), b.precision()), 0, rules(a, b), null);
    } else if (isNumeric(x) && isNumeric(y) && (x != TypeKind.BOOLEAN || y != TypeKind.BOOLEAN)) {
      if (a.isUnsigned() || b.isUnsigned() || (a.isYear() && b.isYear())) {
        throw env.unsupported("a choice between unsigned numbers");
      } else if (env.has(ExpressionQuirk.DOUBLE_WIDENS_TO_DECFLOAT) && meetInDecimalFloat(x, y)) {
        throw mismatch(a, b);
      }
      int scale = Math.max(a.scale(), b.scale());
      int whole = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
      return Type.of(
          x.wider(y), a.precision() == 0 || b.precision() == 0 ? 0 : whole + scale, scale);
    } else if (x.isTemporal() && y.isTemporal()) {
      return Type.of(x.wider(y), 0, Math.max(a.scale(), b.scale()));
    } else if (x == y && (x != TypeKind.OTHER || sameForeignType(a, b))) {
      return a;
    } else if (x.isText() || y.isText()) {
      Type text = x.isText() ? a : b;
      if (env.has(ExpressionQuirk.TEXT_PREVAILS_IN_CHOICE)) {
        return Type.text(TypeKind.VARCHAR, text.rules());
      } else if (text.kind() == TypeKind.UNTYPED
          || env.has(ExpressionQuirk.TEXT_YIELDS_IN_CHOICE)) {
        return x.isText() ? b : a;
      }
    }
    throw mismatch(a, b);
  }

  /** Whether a double meets a long or a decimal. */
  public static boolean meetInDecimalFloat(TypeKind x, TypeKind y) {
    TypeKind other = x == TypeKind.DOUBLE ? y : x;
    return x.wider(y) == TypeKind.DOUBLE && (other == TypeKind.BIGINT || other == TypeKind.DECIMAL);
  }

  /** A literal that has met nothing but others of its kind is text. */
  public Type settled(Type type) {
    return type.kind() == TypeKind.UNTYPED ? Type.text(env.types().textKind(), type.rules()) : type;
  }

  static boolean sameForeignType(Type a, Type b) {
    return a.origin() != null
        && b.origin() != null
        && a.origin().typeName().equals(b.origin().typeName());
  }

  boolean isNumeric(TypeKind kind) {
    return kind.isNumber()
        || (kind == TypeKind.BOOLEAN && env.has(ExpressionQuirk.BOOLEAN_IS_NUMBER));
  }

  public SQLException mismatch(Type a, Type b) {
    return env.unsupported("a value of type " + name(a) + " where it meets one of type " + name(b));
  }

  private static String name(Type type) {
    return type.origin() == null ? type.kind().name() : type.origin().typeName();
  }

  /** The collation that prevails when two texts meet. */
  Type.@Nullable Rules rules(Type a, Type b) {
    Type.Rules x = a.rules();
    Type.Rules y = b.rules();
    if (x == null || y == null || x.equals(y)) {
      return x == null ? y : x;
    }
    return prevails(x, y) ? x : prevails(y, x) ? y : Type.Rules.UNKNOWN;
  }

  public Type.@Nullable Rules rules(List<Expr> operands) {
    Type all = Type.NULL;
    for (Expr operand : operands) {
      all = Type.text(TypeKind.VARCHAR, rules(all, operand.type()));
    }
    return all.rules();
  }

  private boolean prevails(Type.Rules x, Type.Rules y) {
    if (x.equals(Type.Rules.UNKNOWN) || y.equals(Type.Rules.UNKNOWN)) {
      return false;
    }
    if (x.explicit() || y.explicit()) {
      return !y.explicit();
    }
    return env.types().prevails(x, y);
  }

  /** Converts an expression to a type that {@link #common} gave. */
  public Expr to(Type type, Expr from) throws SQLException {
    TypeKind source = from.kind();
    TypeKind target = type.kind();
    if (source == TypeKind.NULL) {
      return from.as(type);
    } else if (target.isText()) {
      if (target == TypeKind.CHAR && env.has(ExpressionQuirk.CHAR_LOSES_PADDING_IN_CHOICE)) {
        return from.map(type, value -> unpadded((String) value));
      }
      return (target == TypeKind.CHAR && source.isText() ? from : text(from)).as(type);
    } else if (target.isNumber() && (isNumeric(source) || source.isText())) {
      return toNumber(
          type,
          source.isText() ? from.map(Type.of(TypeKind.DECIMAL), this::parseNumber) : number(from));
    } else if (target.isTemporal()
        && (source.isTemporal() || source.isText() || from.type().isInstant())) {
      Expr time = time(from);
      return target == TypeKind.DATE
          ? time.map(type, value -> ((LocalDateTime) value).toLocalDate())
          : time.as(type);
    } else if (source == target) {
      return from;
    }
    throw mismatch(from.type(), type);
  }

  private Expr toNumber(Type type, Expr from) {
    if (type.kind() == TypeKind.DOUBLE) {
      return from.map(type, value -> ((Number) value).doubleValue());
    } else if (type.kind() == TypeKind.DECIMAL) {
      boolean scaled = env.has(ExpressionQuirk.FIXED_SCALE);
      return from.map(
          type, value -> scaled ? decimal(value).setScale(type.scale(), HALF_UP) : decimal(value));
    }
    return from.kind().isInteger()
        ? from.as(type)
        : from.map(type, value -> whole(decimal(value), type.kind()));
  }

  /** An operand of a text function. */
  public Expr text(Expr from) throws SQLException {
    Type type = Type.text(env.types().textKind(), from.type().rules());
    if (from.kind() == TypeKind.CHAR && env.has(ExpressionQuirk.CHAR_LOSES_PADDING_AS_TEXT)) {
      return from.map(type, value -> unpadded((String) value));
    } else if (from.kind().isText() || from.kind() == TypeKind.NULL) {
      return from.as(type);
    } else if (EnumSet.of(TypeKind.DOUBLE, TypeKind.ZONED, TypeKind.INTERVAL).contains(from.kind())
        || (from.kind() == TypeKind.OTHER && !isUuid(from.type()))) {
      throw mismatch(from.type(), type);
    }
    return from.map(type, value -> print(value, from.type()));
  }

  static boolean isUuid(Type type) {
    return type.origin() != null && type.origin().typeName().equalsIgnoreCase("uuid");
  }

  public static String unpadded(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /** A value as the database casts it to text. */
  public String print(Object value, Type type) {
    if (value instanceof Boolean truth) {
      return env.types().truthText(truth);
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      String fraction =
          Integer.toString(1_000_000_000 + time.get(ChronoField.NANO_OF_SECOND)).substring(1);
      fraction =
          env.has(ExpressionQuirk.FIXED_SCALE)
              ? fraction.substring(0, type.scale())
              : fraction.replaceFirst("0+$", "");
      String seconds =
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.withNano(0)).replace('T', ' ');
      return fraction.isEmpty() ? seconds : seconds + "." + fraction;
    }
    return value instanceof DriverValue foreign ? String.valueOf(foreign.text()) : value.toString();
  }

  /** An operand of arithmetic. */
  public Expr number(Expr from) throws SQLException {
    if (from.kind().isNumber() && !from.type().isDecimalFloat()) {
      return from;
    } else if (from.kind() == TypeKind.NULL) {
      return from.as(Type.INTEGER);
    } else if (from.kind() == TypeKind.BOOLEAN && env.has(ExpressionQuirk.BOOLEAN_IS_NUMBER)) {
      return from.map(Type.of(TypeKind.INTEGER, 1, 0), value -> (Boolean) value ? 1L : 0L);
    } else if (from.kind().isText() && env.has(ExpressionQuirk.TEXT_IS_NUMBER)) {
      return from.map(Type.DOUBLE, value -> parseNumber(value).doubleValue());
    }
    throw mismatch(from.type(), Type.INTEGER);
  }

  /** A count or a position. */
  public Expr integer(Expr from) throws SQLException {
    return from.kind().isInteger() ? from : to(Type.BIGINT, from);
  }

  /** An operand of a date function, as a timestamp. */
  public Expr time(Expr from) throws SQLException {
    Type type = Type.of(TypeKind.TIMESTAMP, 0, from.type().scale());
    if (from.kind() == TypeKind.DATE) {
      return from.map(type, value -> ((LocalDate) value).atStartOfDay());
    } else if (from.kind().isText()) {
      return from.map(type, value -> parseTime((String) value));
    } else if (from.type().isInstant()) {
      ZoneId zone = env.zone();
      return from.map(
          Type.of(TypeKind.ZONED, 0, from.type().scale()),
          value ->
              LocalDateTime.ofInstant(
                  (Instant) Objects.requireNonNull(((DriverValue) value).order()), zone));
    } else if (from.kind().isTemporal() || from.kind() == TypeKind.NULL) {
      return from;
    }
    throw mismatch(from.type(), type);
  }

  /** A condition. */
  public Expr truth(Expr from) throws SQLException {
    if (from.kind() == TypeKind.BOOLEAN || from.kind() == TypeKind.NULL) {
      return from.as(Type.BOOLEAN);
    } else if (from.kind().isNumber() && env.has(ExpressionQuirk.NUMBER_IS_CONDITION)) {
      return from.map(Type.BOOLEAN, value -> decimal(value).signum() != 0);
    }
    throw mismatch(from.type(), Type.BOOLEAN);
  }

  public BigDecimal parseNumber(Object text) throws SQLException {
    Matcher number = NUMBER.matcher(((String) text).stripTrailing());
    if (number.matches()) {
      return new BigDecimal(number.group().strip());
    }
    return env.types()
        .notANumber(
            env, number.lookingAt() ? new BigDecimal(number.group().strip()) : BigDecimal.ZERO);
  }

  public LocalDateTime parseTime(String text) throws SQLException {
    LocalDateTime time =
        ISO_TIME.matcher(text.strip()).matches()
            ? Conversions.convert(text.strip(), LocalDateTime.class)
            : null;
    if (time == null || time.getYear() == 0) {
      throw env.unsupported("a date that is not a real one written as YYYY-MM-DD");
    }
    return time;
  }

  public static BigDecimal decimal(Object number) {
    if (number instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    return number instanceof Double real ? BigDecimal.valueOf(real) : (BigDecimal) number;
  }

  public long whole(BigDecimal number, TypeKind kind) throws SQLException {
    BigInteger rounded = number.setScale(0, HALF_UP).toBigInteger();
    if (rounded.bitLength() > 63) {
      throw env.outOfRange();
    }
    return checked(rounded.longValue(), kind);
  }

  public long checked(long value, TypeKind kind) throws SQLException {
    boolean fits =
        kind == TypeKind.BIGINT
            || value == (kind == TypeKind.INTEGER ? (int) value : (short) value);
    if (!fits && !env.has(ExpressionQuirk.INTEGERS_ARE_64_BITS)) {
      throw env.outOfRange();
    }
    return value;
  }
}
