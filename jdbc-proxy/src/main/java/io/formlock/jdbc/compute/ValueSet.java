package io.formlock.jdbc.compute;

import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.DriverValue;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows' values in a few columns, as they are stored, and the SQL that tests for just those.
 */
final class ValueSet {
  /** MariaDB drops the connection that sends more than max_allowed_packet, 16 MB by default. */
  private static final int MYSQL_MOST_BYTES = 15_000_000;

  private final Analysis analysis;
  private final Syntax syntax;
  private final List<Leaf> keys;
  private final List<String> names;
  private final Set<List<@Nullable Object>> rows = new LinkedHashSet<>();
  private long bytes;
  private long held;

  ValueSet(Analysis analysis, List<Leaf> keys, List<String> names) {
    this.analysis = analysis;
    this.syntax = analysis.tree.syntax();
    this.keys = keys;
    this.names = names;
  }

  ValueSet emptyCopy() {
    return new ValueSet(analysis, keys, names);
  }

  int size() {
    return rows.size();
  }

  /** The memory that it counts for. */
  long held() {
    return held;
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Adds the keys' values in the current row. */
  void addCurrent(Budget budget) throws SQLException {
    @Nullable Object[] row = new Object[keys.size()];
    for (int i = 0; i < row.length; i++) {
      Leaf key = keys.get(i);
      Object value = key.isProtected() ? key.stored.value : key.value;
      if (value instanceof Double
          || (value instanceof DriverValue foreign && !(foreign.object() instanceof UUID))) {
        throw analysis.unsupported(
            "a write whose condition mixes it with a column of type " + key.typeName());
      }
      row[i] = value instanceof DriverValue foreign ? foreign.text() : value;
    }
    if (rows.add(Arrays.asList(row))) {
      // Once as a value, and then in the statement's text and the driver's copies of it.
      held += budget.hold(4 * Budget.size(row));
      for (Object value : row) {
        String text = String.valueOf(value);
        long length = text.getBytes(StandardCharsets.UTF_8).length;
        bytes += isPortable(text) ? 2 * length + 14 : 4 * length + 18;
      }
      if (syntax.product() == Product.MYSQL && bytes > MYSQL_MOST_BYTES) {
        throw analysis.unsupported(
            "a write that matches more values than fit in one statement; narrow it by another column");
      }
    }
  }

  /** A condition that is false for every row, though no optimizer sees that. */
  String never() {
    return names.isEmpty()
        ? "(1=0)"
        : "(CASE WHEN " + names.get(0) + " IS NULL THEN 1 ELSE 2 END = 0)";
  }

  /** A condition that is true for these rows, and false or NULL for any other. */
  String sql() {
    // Each pattern of NULLs needs its own test, since IN matches no NULL.
    Map<List<Integer>, List<List<@Nullable Object>>> byPresent = new LinkedHashMap<>();
    for (List<@Nullable Object> row : rows) {
      List<Integer> present =
          IntStream.range(0, row.size()).filter(i -> row.get(i) != null).boxed().toList();
      byPresent.computeIfAbsent(present, each -> new ArrayList<>()).add(row);
    }
    StringJoiner any = new StringJoiner(" OR ", "(", ")").setEmptyValue("(1=0)");
    byPresent.forEach(
        (present, group) -> {
          StringJoiner all = new StringJoiner(" AND ").setEmptyValue("1=1");
          IntStream.range(0, keys.size())
              .filter(i -> !present.contains(i))
              .forEach(i -> all.add(names.get(i) + " IS NULL"));
          if (present.stream().anyMatch(i -> keys.get(i).isLoose())) {
            // These tests can use an index. Each has one column, since MariaDB converts literals to
            // a column's character set only outside a row.
            present.forEach(i -> all.add(in(List.of(i), group, false)));
          }
          if (!present.isEmpty()) {
            all.add(in(present, group, true));
          }
          any.add(all.toString());
        });
    return any.toString();
  }

  /** An exact test tells apart the values that a column's own {@code =} takes for equal. */
  private String in(List<Integer> columns, List<List<@Nullable Object>> group, boolean exact) {
    // PostgreSQL hashes rows only if they come from VALUES, whose types it must be told.
    boolean values = columns.size() > 1 && syntax.product() == Product.POSTGRESQL;
    Set<String> list = new LinkedHashSet<>();
    for (List<@Nullable Object> row : group) {
      List<String> literals = new ArrayList<>();
      for (int i : columns) {
        Leaf key = keys.get(i);
        Object value = Objects.requireNonNull(row.get(i));
        if (exact && key.isLoose()) {
          literals.add(exactLiteral(key, (String) value));
        } else {
          String literal = literal(key, value);
          boolean typed = values && list.isEmpty() && literal.startsWith("'");
          literals.add(typed ? literal + "::" + Literals.name(key.typeName(), syntax) : literal);
        }
      }
      list.add(tuple(literals));
    }
    return tuple(
            columns.stream()
                .map(i -> exact && keys.get(i).isLoose() ? exactColumn(i) : names.get(i))
                .toList())
        + (values ? " IN (VALUES " : " IN (")
        + String.join(",", list)
        + ")";
  }

  private static String tuple(List<String> parts) {
    return parts.size() == 1 ? parts.get(0) : "(" + String.join(",", parts) + ")";
  }

  private String exactColumn(int index) {
    String column = names.get(index);
    return switch (syntax.product()) {
      // Some of H2's modes pad a CHAR only as they return it.
      case H2 ->
          "STRINGTOUTF8(" + (isChar(keys.get(index)) ? "RTRIM(" + column + ")" : column) + ")";
      // Unlike a cast, concat keeps a CHAR's padding.
      case POSTGRESQL -> "pg_catalog.concat(" + column + ") COLLATE \"C\"";
      case MYSQL -> "CAST(CONVERT(" + column + " USING utf8mb4) AS BINARY)";
    };
  }

  private String exactLiteral(Leaf key, String text) {
    return switch (syntax.product()) {
      case H2 -> hex(isChar(key) ? Coercion.unpadded(text) : text);
      case POSTGRESQL -> Literals.string(text, syntax);
      case MYSQL -> isPortable(text) ? "_binary" + Literals.string(text, syntax) : hex(text);
    };
  }

  private static boolean isChar(Leaf key) {
    return key.typeName().equals("CHARACTER");
  }

  /**
   * Whether MariaDB reads the text between quotes alike in every session: it converts such a
   * literal to the connection's character set, and may take an empty one for NULL.
   */
  private static boolean isPortable(String text) {
    return !text.isEmpty() && text.chars().allMatch(c -> c < 0x80);
  }

  private static String hex(String text) {
    return "X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'";
  }

  private String literal(Leaf key, Object value) {
    if (syntax.product() == Product.MYSQL && key.isLoose() && !isPortable((String) value)) {
      return "_utf8mb4 " + hex((String) value);
    } else if (key.isProtected()) {
      return key.codec().literal((String) value, syntax);
    } else if (value instanceof String text) {
      return Literals.string(text, syntax);
    } else if (value instanceof LocalDateTime time) {
      return "TIMESTAMP '"
          + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ')
          + "'";
    }
    return value instanceof LocalDate
        ? "DATE '" + value + "'"
        : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }
}
