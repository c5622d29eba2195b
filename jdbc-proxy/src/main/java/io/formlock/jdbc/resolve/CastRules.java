package io.formlock.jdbc.resolve;

import io.formlock.format.Bounds;
import io.formlock.format.Traits;
import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.tree.TypeName;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which casts change nothing, and so can be applied to ciphertext. */
final class CastRules {
  private static final Set<String> VARYING_TEXT =
      Set.of(
          "TEXT",
          "VARCHAR",
          "CHARACTER VARYING",
          "CHAR VARYING",
          "NVARCHAR",
          "VARCHAR2",
          "NVARCHAR2",
          "LONGVARCHAR",
          "NATIONAL CHARACTER VARYING",
          "BPCHAR",
          "SQL_VARCHAR");
  private static final Set<String> FIXED_TEXT =
      Set.of("CHAR", "CHARACTER", "NCHAR", "NATIONAL CHARACTER");
  private static final Set<String> DECIMALS = Set.of("NUMERIC", "DECIMAL", "DEC");
  private static final Set<String> TIMESTAMPS =
      Set.of("TIMESTAMP", "TIMESTAMP WITHOUT TIME ZONE", "DATETIME");
  private static final Map<String, Integer> INTEGER_BITS =
      Map.of(
          "SMALLINT",
          16,
          "INT2",
          16,
          "INT",
          32,
          "INTEGER",
          32,
          "INT4",
          32,
          "BIGINT",
          64,
          "INT8",
          64,
          "SIGNED",
          64,
          "SIGNED INTEGER",
          64);
  private static final Pattern DECORATION =
      Pattern.compile("^PG_CATALOG\\.| (CHARACTER SET|CHARSET) UTF8MB4$");
  private static final Pattern OTHER_SCALARS =
      Pattern.compile(
          "BOOL(EAN)?|JSONB?|BYTEA|INET|REAL|FLOAT[48]?|DOUBLE PRECISION|TIME|INTERVAL");
  private static final Pattern SIZE = Pattern.compile("\\d{1,9}");

  private CastRules() {}

  static boolean isText(TypeName type) {
    return VARYING_TEXT.contains(name(type)) || FIXED_TEXT.contains(name(type));
  }

  /** Whether a type, or an array's element type, is one that is known not to be a row. */
  static boolean isScalar(TypeName type) {
    return !filler(new TypeName(type.name(), List.of(), 0)).isEmpty()
        || OTHER_SCALARS.matcher(name(type)).matches();
  }

  /** Text that each of these casts accepts; null if there is none, or no field is of their type. */
  static @Nullable String filler(Set<TypeName> casts) {
    Set<String> fillers = casts.stream().map(CastRules::filler).collect(Collectors.toSet());
    return fillers.isEmpty()
        ? StandIn.TEXT
        : fillers.size() > 1 || fillers.contains("") ? null : fillers.iterator().next();
  }

  private static String filler(TypeName type) {
    String name = name(type);
    if (type.dimensions() > 0) {
      return "{}";
    } else if (isText(type) || name.equals("CITEXT")) {
      return StandIn.TEXT;
    } else if (name.equals("DATE") || name.startsWith("TIMESTAMP") || TIMESTAMPS.contains(name)) {
      return LocalDate.EPOCH.toString();
    } else if (name.equals("UUID")) {
      return new UUID(0, 0).toString();
    }
    return DECIMALS.contains(name) || INTEGER_BITS.containsKey(name) ? "0" : "";
  }

  /** The most characters that a cast to this type keeps; no limit if it is not text. */
  static int width(TypeName type, Semantics semantics) {
    return isText(type)
        ? argument(type, 0, isPadded(type, semantics) ? 1 : Column.UNLIMITED)
        : Column.UNLIMITED;
  }

  /**
   * As {@link #keeps} for a literal or parameter, which is held against {@link #width} by itself.
   */
  static boolean keepsInput(TypeName type, List<ProtectedColumn> columns, Semantics semantics) {
    boolean measurable =
        isText(type) && hasSizes(type) && columns.get(0).format().traits().keepsLength();
    TypeName widest =
        new TypeName(type.name(), List.of(String.valueOf(Column.UNLIMITED)), type.dimensions());
    return measurable
        ? columns.stream().allMatch(column -> keeps(widest, column, semantics))
        : keeps(type, columns, semantics);
  }

  private static boolean hasSizes(TypeName type) {
    return type.arguments().stream().allMatch(argument -> SIZE.matcher(argument).matches());
  }

  private static boolean isPadded(TypeName type, Semantics semantics) {
    return FIXED_TEXT.contains(name(type)) && semantics.has(Behavior.CASTS_PAD_CHAR);
  }

  /** Whether the type holds every value of these columns, padding aside. */
  static boolean keeps(TypeName type, List<ProtectedColumn> columns, Semantics semantics) {
    return hasSizes(type) && columns.stream().allMatch(column -> keeps(type, column, semantics));
  }

  private static boolean keeps(TypeName type, ProtectedColumn column, Semantics semantics) {
    Traits traits = column.format().traits();
    Column.Type stored = column.column().type();
    String name = name(type);
    if (traits.plain().type() != traits.stored().type()) {
      return false;
    } else if (type.arguments().isEmpty()
        && !FIXED_TEXT.contains(name)
        && stored.jdbcType() == Types.OTHER) {
      return name.equalsIgnoreCase(stored.name());
    }
    return switch (stored.jdbcType()) {
      case Types.CHAR, Types.VARCHAR -> keepsText(type, column, semantics);
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC ->
          keepsNumber(type, column, semantics);
      case Types.DATE -> name.equals("DATE");
      case Types.TIMESTAMP ->
          TIMESTAMPS.contains(name)
              && argument(type, 0, semantics.defaultFractionDigits()) >= stored.scale();
      default -> false;
    };
  }

  /** Whether the cast leaves the column's values under other rules of comparison. */
  static boolean recollates(TypeName type, ProtectedColumn column, Semantics semantics) {
    Column.Type stored = column.column().type();
    if (!stored.isText() || column.format().traits().plain().letters() == Traits.Letters.NONE) {
      return false;
    }
    // Unless the cast resets the collation, only a type such as citext loses its rules.
    return semantics.has(Behavior.RETYPING_RESETS_COLLATION)
        ? !stored.loose()
        : stored.loose() && !name(type).equalsIgnoreCase(stored.name()) && !isVarchar(stored);
  }

  private static boolean isVarchar(Column.Type stored) {
    return VARYING_TEXT.contains(stored.name().toUpperCase(Locale.ROOT));
  }

  private static boolean keepsText(TypeName type, ProtectedColumn column, Semantics semantics) {
    Traits traits = column.format().traits();
    boolean fixed = isPadded(type, semantics);
    if (!isText(type) && !name(type).equalsIgnoreCase(column.column().type().name())) {
      return false;
    } else if (fixed && CiphertextRules.enciphersSpaces(column)) {
      return false;
    }
    int needed =
        Math.max(
            CiphertextRules.longest(column), traits.keepsLength() ? 0 : traits.plain().maxLength());
    return argument(type, 0, fixed ? 1 : Column.UNLIMITED) >= needed;
  }

  private static boolean keepsNumber(TypeName type, ProtectedColumn column, Semantics semantics) {
    Bounds bounds = column.format().bounds().orElse(null);
    if (bounds == null) {
      return false;
    }
    BigDecimal min = new BigDecimal(bounds.min());
    BigDecimal max = new BigDecimal(bounds.max());
    BigDecimal largest = min.abs().max(max.abs());
    int scale = column.format().traits().stored().scale();
    String name = name(type);
    if (DECIMALS.contains(name) && type.arguments().isEmpty()) {
      return semantics.has(
          scale == 0
              ? Behavior.BARE_NUMERIC_KEEPS_INTEGERS
              : Behavior.BARE_NUMERIC_KEEPS_FRACTIONS);
    } else if (DECIMALS.contains(name)) {
      int kept = argument(type, 1, 0);
      return (scale == 0 ? kept == 0 : kept >= scale)
          && argument(type, 0, 0) - kept >= largest.precision() - largest.scale();
    } else if (name.startsWith("UNSIGNED")) {
      return scale == 0 && min.signum() >= 0 && max.toBigInteger().bitLength() <= Long.SIZE;
    }
    Integer bits = INTEGER_BITS.get(name);
    return bits != null
        && scale == 0
        && Math.max(min.toBigInteger().bitLength(), max.toBigInteger().bitLength())
            < (semantics.has(Behavior.CASTS_TO_LONG_INTEGERS) ? Long.SIZE : bits);
  }

  private static int argument(TypeName type, int index, int absent) {
    return index < type.arguments().size() ? Integer.parseInt(type.arguments().get(index)) : absent;
  }

  private static String name(TypeName type) {
    return DECORATION.matcher(type.name()).replaceAll("");
  }
}
