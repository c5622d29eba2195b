package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.dialect.ValueLists;
import io.formlock.jdbc.eval.DriverValue;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Syntax;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows' values in a few columns, as they are stored, and the SQL that tests for just those.
 */
final class ValueSet {
  private final Analysis analysis;
  private final Syntax syntax;
  private final ValueLists lists;
  private final List<Leaf> keys;
  private final List<String> names;
  private final Set<List<@Nullable Object>> rows = new LinkedHashSet<>();
  private long bytes;
  private long held;

  ValueSet(Analysis analysis, List<Leaf> keys, List<String> names) {
    this.analysis = analysis;
    this.syntax = analysis.tree.syntax();
    this.lists = analysis.dialect().computing().valueLists();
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
        bytes += lists.bytes(String.valueOf(value));
      }
      if (bytes > lists.mostBytes()) {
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
          if (present.stream().anyMatch(i -> keys.get(i).isLoose(lists))) {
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
    List<Boolean> respelt = columns.stream().map(i -> exact && keys.get(i).isLoose(lists)).toList();
    List<String> tested = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      String name = names.get(columns.get(at));
      String type = keys.get(columns.get(at)).typeName();
      tested.add(respelt.get(at) ? lists.exactColumn(name, type) : name);
      types.add(respelt.get(at) ? "" : type);
    }
    Set<List<String>> list = new LinkedHashSet<>();
    for (List<@Nullable Object> row : group) {
      List<String> literals = new ArrayList<>(columns.size());
      for (int at = 0; at < columns.size(); at++) {
        Leaf key = keys.get(columns.get(at));
        Object value = Objects.requireNonNull(row.get(columns.get(at)));
        literals.add(
            respelt.get(at)
                ? lists.exactLiteral((String) value, key.typeName(), syntax)
                : literal(key, value));
      }
      list.add(literals);
    }
    return columns.size() > 1
        ? "(" + String.join(",", tested) + ") IN " + lists.rows(List.copyOf(list), types, syntax)
        : list.stream()
            .map(row -> row.get(0))
            .collect(Collectors.joining(",", tested.get(0) + " IN (", ")"));
  }

  private String literal(Leaf key, Object value) {
    Optional<String> special =
        key.isLoose(lists) ? lists.specialLiteral((String) value) : Optional.empty();
    if (special.isPresent()) {
      return special.get();
    } else if (key.isProtected()) {
      return key.codec().literal((String) value, syntax::literal);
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
