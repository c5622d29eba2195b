package io.formlock.policy;

import io.formlock.FormlockException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column as a policy names it. Names match in any letter case, so that a database's way of
 * folding them cannot leave a column unprotected.
 *
 * @param schema the schema, or null for that table in any schema
 * @param table the table, without quotes
 * @param column the column, without quotes
 */
public record ColumnName(@Nullable String schema, String table, String column) {
  /** Narrow, so that a pasted curly quote or invisible character is an error and not a name. */
  private static final String BARE = "(?!-)[\\p{L}\\p{M}\\p{N}_$#@-]++";

  private static final String PART = "(\"(?:[^\"]|\"\")++\"|`[^`]++`|" + BARE + ")";
  private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART + "\\." + PART);

  /** Reads {@code table.column} or {@code schema.table.column}; any part may be quoted. */
  public static ColumnName parse(String text) {
    Matcher parts = NAME.matcher(text.strip());
    if (!parts.matches()) {
      throw new FormlockException(
          "'%s' is not table.column or schema.table.column; put \"double quotes\" around a part that holds a space or punctuation"
              .formatted(text));
    }
    String schema = parts.group(1);
    return new ColumnName(
        schema == null ? null : unquote(schema), unquote(parts.group(2)), unquote(parts.group(3)));
  }

  /** Whether this names a column of that table. A null schema stands for any schema. */
  public boolean matchesTable(@Nullable String otherSchema, String otherTable) {
    return table.equalsIgnoreCase(otherTable)
        && (schema == null || otherSchema == null || schema.equalsIgnoreCase(otherSchema));
  }

  /** Whether this names that column. A null schema stands for any schema. */
  public boolean matches(@Nullable String otherSchema, String otherTable, String otherColumn) {
    return column.equalsIgnoreCase(otherColumn) && matchesTable(otherSchema, otherTable);
  }

  /** Whether some column has both names. */
  public boolean overlaps(ColumnName other) {
    return matches(other.schema, other.table, other.column);
  }

  /** Whether both have the same parts, in any letter case. */
  boolean equalsIgnoreCase(ColumnName other) {
    return (schema == null) == (other.schema == null) && overlaps(other);
  }

  /** The name as {@link #parse} reads it. */
  @Override
  public String toString() {
    return (schema == null ? "" : quote(schema) + ".") + quote(table) + "." + quote(column);
  }

  private static String quote(String part) {
    return part.matches(BARE) ? part : '"' + part.replace("\"", "\"\"") + '"';
  }

  private static String unquote(String part) {
    return switch (part.charAt(0)) {
      case '"' -> part.substring(1, part.length() - 1).replace("\"\"", "\"");
      case '`' -> part.substring(1, part.length() - 1);
      default -> part;
    };
  }
}
