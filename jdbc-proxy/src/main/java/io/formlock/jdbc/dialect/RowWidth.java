package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Column;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the catalog says of how wide a scan's rows can be. */
public final class RowWidth {
  private static final Pattern FIXED_TYPES =
      Pattern.compile(
          "bool(ean)?|uuid|real|float[48]?|double.*|time.*|interval.*|money|inet|cidr|macaddr8?|oid");

  /** A protected column's type often sets no limit, though its values are names or the like. */
  private record Part(int declared, boolean isProtected, boolean isExpression) {}

  private final List<Part> parts = new ArrayList<>();

  /** Adds the next of the scan's columns: the catalog's, or null for an expression. */
  public void add(@Nullable Column column, boolean isProtected) {
    parts.add(
        new Part(
            column == null ? Column.UNLIMITED : declared(column.type()),
            isProtected,
            column == null));
  }

  public void addNumber() {
    parts.add(new Part(0, false, false));
  }

  public void addAll(RowWidth other) {
    parts.addAll(other.parts);
  }

  /** 0 for a type whose values are all small. */
  private static int declared(Column.Type type) {
    return switch (type.jdbcType()) {
      case Types.CHAR, Types.VARCHAR, Types.BINARY, Types.VARBINARY -> type.width();
      case Types.OTHER -> FIXED_TYPES.matcher(type.name()).matches() ? 0 : Column.UNLIMITED;
      default -> 0;
    };
  }

  /** Whether a row can have more than so many characters, with or without its protected values. */
  public boolean canExceed(long characters, boolean withProtected) {
    return parts.stream()
            .filter(part -> withProtected || !part.isProtected())
            .mapToLong(Part::declared)
            .sum()
        > characters;
  }

  /** Tells the scans of one statement apart. */
  public int fingerprint() {
    return parts.hashCode();
  }

  public int columns() {
    return parts.size();
  }

  public boolean hasExpression() {
    return parts.stream().anyMatch(Part::isExpression);
  }

  /** The positions, from 1, of the columns whose values vary in width. */
  public int[] varying() {
    return IntStream.rangeClosed(1, parts.size())
        .filter(column -> parts.get(column - 1).declared() > 0)
        .toArray();
  }
}
