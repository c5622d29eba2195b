package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Relation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** A table's unique indexes as a catalog lists them, one column at a time and in order. */
public record KeyParts(List<Part> parts) {
  /**
   * One column of a unique index.
   *
   * @param whole whether the index covers all rows and this column's whole value
   */
  public record Part(String index, String column, boolean primary, boolean whole) {}

  public boolean cover(String column) {
    return parts.stream().anyMatch(part -> part.column().equals(column));
  }

  public List<Relation.Key> keys() {
    return parts.stream()
        .collect(Collectors.groupingBy(Part::index, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(index -> index.stream().allMatch(Part::whole))
        .map(
            index ->
                new Relation.Key(index.stream().map(Part::column).toList(), index.get(0).primary()))
        .sorted(Comparator.comparing(key -> !key.primary()))
        .toList();
  }
}
