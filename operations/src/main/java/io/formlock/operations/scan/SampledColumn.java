package io.formlock.operations.scan;

import io.formlock.assistant.Proposal;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import java.util.List;

/** A table's column with some of its values, which never leave this package. */
record SampledColumn(Relation table, Column column, List<String> values) {
  /** The values that say something about the column: no placeholders, and no padding. */
  List<String> telling() {
    return values.stream()
        .map(String::strip)
        .filter(value -> !value.isEmpty() && !Proposal.isPlaceholder(value))
        .toList();
  }

  @Override
  public String toString() {
    return table.name() + "." + column.name();
  }
}
