package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.DriverValue;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.ExpressionQuirk;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.ColumnReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the database's own driver would describe and hand over a column of some type. */
final class ResultColumn {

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
  private final ResultRules rules;
  private final FractionPadding padding;
  private final Function<Object, @Nullable String> printer;

  /** Refuses a type that the evaluator can compare but not show. */
  ResultColumn(Environment env, Type type, String label) throws SQLException {
    this.env = env;
    this.type = type;
    this.rules = env.evaluation().results();
    this.padding = rules.fractionPadding(env);
    this.printer = rules.printer(env, type);
    ColumnInfo origin = type.origin();
    if (origin == null) {
      if (type.isBytes()) {
        throw env.unsupported("the type of a result column; cast it to DECIMAL or CHAR");
      } else if (type.kind() == TypeKind.INTERVAL || type.kind() == TypeKind.OTHER) {
        throw env.unsupported("a result that is an interval; extract a field of it");
      }
      this.info = rules.describe(env, type).named(label, label);
    } else {

      boolean named =
          !env.evaluation().quirks().contains(ExpressionQuirk.LABEL_IS_COLUMN_NAME)
              && !origin.table().name().isEmpty();
      this.info = origin.named(label, named ? origin.name() : label);
    }
    this.objectType = CLASSES.getOrDefault(info.className(), Object.class);
  }

  ColumnInfo info() {
    return info;
  }

  /** What a result set holds for a value. */
  @Nullable Object shown(@Nullable Object value) throws SQLException {
    if (value instanceof LocalDateTime local && type.kind() == TypeKind.ZONED) {
      OffsetDateTime time = local.atZone(env.zone()).withLaterOffsetAtOverlap().toOffsetDateTime();
      String offset = time.getOffset().getId().replace("Z", "+00").replaceFirst(":00$", "");
      return new DriverValue(
          Timestamp.from(time.toInstant()),
          new Coercion(env).print(time.toLocalDateTime(), type) + offset,
          time.withOffsetSameInstant(ZoneOffset.UTC),
          null);
    }
    return value == null ? null : rules.sent(env, value, type);
  }

  /** A value that {@link #shown} gave, with all of JDBC's getters. */
  Cell cell(@Nullable Object value) {
    if (value instanceof DriverValue foreign) {
      return new Cell(
          info.label(),
          foreign.object(),
          foreign.text(),
          foreign.natural() instanceof byte[] ? Blob.class : Object.class);
    }
    return new Cell(info.label(), value, value == null ? null : text(value), objectType)
        .in(env.dialect().values());
  }

  private @Nullable String text(Object value) {
    return value instanceof LocalDateTime time
        ? ColumnReader.timestampText(time, type.scale(), padding)
        : printer.apply(value);
  }
}
