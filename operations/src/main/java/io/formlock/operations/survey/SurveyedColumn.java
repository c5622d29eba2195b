package io.formlock.operations.survey;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.ColumnState;
import io.formlock.jdbc.ledger.Contents;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column that exists, and that the policy or the ledger names.
 *
 * @param wanted its field in the policy, if it has one
 */
public record SurveyedColumn(
    Relation table,
    Column column,
    Ledger ledger,
    ColumnState standing,
    @Nullable FieldDefinition wanted) {

  public Optional<LedgerEntry> entry() {
    return ledger.entry(table.name().name(), column.name());
  }

  /** Whether it has an entry that was made for this very table, not an earlier one of its name. */
  public boolean hasBindingEntry() {
    return entry().filter(entry -> !ledger.predates(entry, table)).isPresent();
  }

  public Contents contents(Inspector inspector) throws SQLException {
    return Contents.of(inspector, table, column);
  }

  public boolean isSameColumnAs(SurveyedColumn other) {
    return table.name().equals(other.table.name()) && column.name().equals(other.column.name());
  }

  public boolean isAmong(List<ColumnName> names) {
    return names.stream()
        .anyMatch(name -> name.matches(table.name().schema(), table.name().name(), column.name()));
  }

  @Override
  public String toString() {
    return table.name() + "." + column.name();
  }
}
