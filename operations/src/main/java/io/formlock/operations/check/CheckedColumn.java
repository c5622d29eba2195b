package io.formlock.operations.check;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.operations.check.Finding.Severity;
import io.formlock.operations.check.Finding.Topic;
import io.formlock.operations.survey.Survey;
import io.formlock.operations.survey.SurveyedColumn;
import io.formlock.policy.FieldDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that the policy lists and the database has.
 *
 * @param storedAs the definition under which it is encrypted now; null for plaintext
 */
record CheckedColumn(
    Relation table, Column column, FieldDefinition field, @Nullable FieldDefinition storedAs) {

  /** The policy's columns. A partition's or child's goes with its owner's. */
  static List<CheckedColumn> of(Survey survey) {
    List<CheckedColumn> columns = new ArrayList<>();
    for (SurveyedColumn found : survey.columns) {
      FieldDefinition wanted = found.wanted();
      if (wanted != null) {
        FieldDefinition storedAs =
            found.hasBindingEntry() ? found.entry().flatMap(LedgerEntry::field).orElse(null) : null;
        columns.add(new CheckedColumn(found.table(), found.column(), wanted, storedAs));
      }
    }
    return columns;
  }

  ColumnCodec codec(Formlock formlock, FieldDefinition definition, Dialect dialect) {
    return ColumnCodec.of(
        new ProtectedColumn(table.name(), column, definition, formlock.cipher(definition)),
        dialect);
  }

  Finding error(Topic topic, String problem, String wayOut) {
    return new Finding(Severity.ERROR, topic, toString(), field.name(), problem, wayOut, null);
  }

  Finding warning(Topic topic, String problem, String wayOut) {
    return new Finding(Severity.WARNING, topic, toString(), field.name(), problem, wayOut, null);
  }

  @Override
  public String toString() {
    return table.name() + "." + column.name();
  }
}
