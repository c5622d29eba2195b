package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.ColumnState;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.operations.survey.Survey;
import io.formlock.operations.survey.SurveyedColumn;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger says of one column, held against the policy.
 *
 * @param column as {@code schema.table.column}, or as the policy spells a missing one
 * @param field its field in the policy; empty if it is not listed
 * @param state {@code encrypted}, {@code plaintext}, {@code empty}, {@code missing}, {@code gone},
 *     or the name of another {@link ColumnState} in lower case
 * @param advice what is the matter and what mends it; empty if all is well
 * @param entry the ledger's row, if it has one
 */
public record ColumnStatus(
    String column, String field, String state, String advice, LedgerEntry.@Nullable Subject entry) {

  /**
   * Every column that the policy or a ledger names. Changes nothing.
   *
   * @param connection of the database's own driver
   */
  public static List<ColumnStatus> read(Connection connection, Formlock formlock)
      throws SQLException {
    Inspector inspector = Inspector.of(connection);
    Survey survey = new Survey(inspector, formlock);
    List<ColumnStatus> columns = new ArrayList<>();
    for (SurveyedColumn site : survey.columns) {
      columns.add(of(inspector, site));
    }
    for (Survey.Orphan orphan : survey.orphans) {
      columns.add(new ColumnStatus(orphan.toString(), "", "gone", "", orphan.entry().subject()));
    }
    for (FieldDefinition field : formlock.policy().fields()) {
      for (ColumnName name : field.columns()) {
        if (survey.lacking.containsKey(name) || survey.withoutTable.contains(name)) {
          String advice = "is not in the database. Correct the name in the policy, or create it.";
          columns.add(new ColumnStatus(name.toString(), field.name(), "missing", advice, null));
        }
      }
    }
    return columns;
  }

  private static ColumnStatus of(Inspector inspector, SurveyedColumn site) throws SQLException {
    ColumnState standing = site.standing();
    String state = standing.name().toLowerCase(Locale.ROOT).replace('_', '-');
    String advice = standing.problem() + ". " + standing.wayOut();
    if (standing == ColumnState.CURRENT) {
      state = "encrypted";
      advice = "";
    } else if (!site.hasBindingEntry() && site.contents(inspector).isEmpty()) {
      state = "empty";
      advice = "";
    } else if (standing == ColumnState.NO_ENTRY) {
      state = "plaintext";
      advice = "is not encrypted yet. Run 'formlock migrate'.";
    }
    return new ColumnStatus(
        site.toString(),
        site.wanted() == null ? "" : site.wanted().name(),
        state,
        advice,
        site.entry().map(LedgerEntry::subject).orElse(null));
  }
}
