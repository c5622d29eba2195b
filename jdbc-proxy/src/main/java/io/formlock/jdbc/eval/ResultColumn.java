package io.formlock.jdbc.eval;

import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.ColumnReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the database's own driver would describe and hand over a column of some type. */
public final class ResultColumn {
  /** Before this year, drivers differ in the {@code java.sql.Date} that they make of a day. */
  public static final int FIRST_GREGORIAN_YEAR = 1583;

  private static final Map<String, Class<?>> CLASSES =
      Stream.<Class<?>>of(
              Boolean.class,
              Byte.class,
              Short.class,
              Integer.class,
              Long.class,
              BigInteger.class,
              BigDecimal.class,
              Double.class,
              java.sql.Date.class,
              Timestamp.class,
              LocalDateTime.class,
              Clob.class)
          .collect(Collectors.toUnmodifiableMap(Class::getName, type -> type));

  private final Environment env;
  private final Type type;
  private final ColumnInfo info;
  private final Class<?> objectType;
  private final boolean mysqlDriver;

  /** Refuses a type that the evaluator can compare but not show. */
  public ResultColumn(Environment env, Type type, String label) throws SQLException {
    this.env = env;
    this.type = type;
    this.mysqlDriver = env.isMysqlDriver();
    ColumnInfo origin = type.origin();
    if (origin == null) {
      this.info = describe().named(label, label);
    } else {
      // PostgreSQL's driver gives the label for the name too.
      boolean named = !env.isPostgres() && !origin.table().name().isEmpty();
      this.info = origin.named(label, named ? origin.name() : label);
    }
    this.objectType = CLASSES.getOrDefault(info.className(), Object.class);
  }

  public ColumnInfo info() {
    return info;
  }

  /** What a result set holds for a value. */
  public @Nullable Object shown(@Nullable Object value) throws SQLException {
    if (value instanceof LocalDateTime local && type.kind() == TypeKind.ZONED) {
      OffsetDateTime time = local.atZone(env.zone()).withLaterOffsetAtOverlap().toOffsetDateTime();
      String offset = time.getOffset().getId().replace("Z", "+00").replaceFirst(":00$", "");
      return new DriverValue(
          Timestamp.from(time.toInstant()),
          new Coercion(env).print(time.toLocalDateTime(), type) + offset,
          time.withOffsetSameInstant(ZoneOffset.UTC),
          null);
    }
    if (env.isH2()
        && value instanceof Temporal day
        && day.get(ChronoField.YEAR) < FIRST_GREGORIAN_YEAR) {
      throw env.unsupported("a date before 1583, which H2 shifts to the Julian calendar");
    }
    // Only PostgreSQL has a minus zero.
    return value instanceof Double real && !env.isPostgres() ? (Object) (real + 0.0) : value;
  }

  /** A value that {@link #shown} gave, with all of JDBC's getters. */
  public Cell cell(@Nullable Object value) {
    if (value instanceof DriverValue foreign) {
      return new Cell(
          info.label(),
          foreign.object(),
          foreign.text(),
          foreign.natural() instanceof byte[] ? Blob.class : Object.class);
    }
    return new Cell(info.label(), value, value == null ? null : text(value), objectType)
        .in(env.product());
  }

  private @Nullable String text(Object value) {
    if (value instanceof Boolean truth) {
      return env.isPostgres() ? (truth ? "t" : "f") : new Coercion(env).print(value, type);
    } else if (value instanceof LocalDateTime time) {
      return ColumnReader.timestampText(time, type.scale(), env.product(), mysqlDriver);
    }
    return value instanceof Double real && !env.isH2() && !mysqlDriver
        ? printed(real)
        : type.isDecimalFloat() || (mysqlDriver && value instanceof BigDecimal)
            ? value.toString()
            : null;
  }

  private String printed(double real) {
    BigDecimal digits = BigDecimal.valueOf(Math.abs(real)).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    String sign = Math.copySign(1, real) < 0 ? "-" : "";
    if (exponent < 15 && exponent >= (env.isPostgres() ? -4 : -15)) {
      return sign + digits.toPlainString();
    }
    return sign
        + digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + String.format(Locale.ROOT, env.isPostgres() ? "e%+03d" : "e%d", exponent);
  }

  private ColumnInfo describe() throws SQLException {
    // Whether MariaDB says INT or BIGINT follows from a width that is not always known here.
    if (type.isBytes() || (env.isMysql() && type.kind().isInteger() && type.precision() == 0)) {
      throw env.unsupported("the type of a result column; cast it to DECIMAL or CHAR");
    }
    return switch (type.kind()) {
      case BOOLEAN ->
          env.isMysql()
              ? column(Types.INTEGER, Integer.class, "", "", "INTEGER")
              : column(
                  env.isH2() ? Types.BOOLEAN : Types.BIT, Boolean.class, "BOOLEAN", "bool", "");
      case SMALLINT ->
          column(
              Types.SMALLINT,
              env.isMysql() ? Short.class : Integer.class,
              "SMALLINT",
              "int2",
              "SMALLINT");
      case INTEGER -> column(Types.INTEGER, Integer.class, "INTEGER", "int4", "INTEGER");
      case BIGINT -> column(Types.BIGINT, Long.class, "BIGINT", "int8", "BIGINT");
      case DECIMAL ->
          column(
              env.isMysql() ? Types.DECIMAL : Types.NUMERIC,
              BigDecimal.class,
              "NUMERIC",
              "numeric",
              "DECIMAL");
      case DOUBLE -> column(Types.DOUBLE, Double.class, "DOUBLE PRECISION", "float8", "DOUBLE");
      case CHAR -> column(Types.CHAR, String.class, "CHARACTER", "bpchar", "CHAR");
      case VARCHAR ->
          column(Types.VARCHAR, String.class, "CHARACTER VARYING", "varchar", "VARCHAR");
      case TEXT, UNTYPED, NULL ->
          column(Types.VARCHAR, String.class, "CHARACTER VARYING", "text", "VARCHAR");
      case DATE -> column(Types.DATE, java.sql.Date.class, "DATE", "date", "DATE");
      case TIMESTAMP ->
          column(
              Types.TIMESTAMP,
              mysqlDriver ? LocalDateTime.class : Timestamp.class,
              "TIMESTAMP",
              "timestamp",
              "DATETIME");
      case ZONED -> {
        if (!env.isPostgres()) {
          throw env.unsupported("a result that is a time with a zone");
        }
        yield column(Types.TIMESTAMP, Timestamp.class, "", "timestamptz", "");
      }
      case INTERVAL, OTHER ->
          throw env.unsupported("a result that is an interval; extract a field of it");
    };
  }

  private ColumnInfo column(
      int jdbcType, Class<?> javaType, String h2, String postgres, String mysql) {
    return ColumnInfo.made(
        type, jdbcType, env.isH2() ? h2 : env.isPostgres() ? postgres : mysql, javaType);
  }
}
