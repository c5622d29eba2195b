package io.formlock.operations.migrate;

import io.formlock.jdbc.ledger.ColumnState;
import io.formlock.jdbc.schema.Relation;
import io.formlock.operations.migrate.Step.Action;
import io.formlock.operations.survey.Survey;
import io.formlock.operations.survey.SurveyedColumn;
import io.formlock.policy.FieldDefinition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column's way from how it is stored to how the policy wants it. Null stands for plaintext.
 *
 * @param supersedes the entry that it had under an earlier name
 */
record Change(
    SurveyedColumn site, @Nullable FieldDefinition from, Survey.@Nullable Orphan supersedes) {
  @Nullable FieldDefinition to() {
    return site.wanted();
  }

  static String definition(@Nullable FieldDefinition field) {
    return field == null ? "" : field.canonical();
  }

  boolean rewritesValues() {
    return !definition(from).equals(definition(to()));
  }

  Step step() {
    FieldDefinition to = to();
    String column = site.toString();
    String field = to != null ? to.name() : from != null ? from.label() : "";
    String resumed = site.standing() == ColumnState.MIGRATING ? "; resumes an interrupted run" : "";
    if (from == null && to != null) {
      return new Step(column, Action.ENCRYPT, field, "under key " + to.keyVersion() + resumed);
    } else if (from != null && to == null) {
      return new Step(column, Action.DECRYPT, field, "the policy does not list it" + resumed);
    } else if (from != null && to != null && rewritesValues()) {
      return new Step(column, Action.REENCRYPT, field, difference(from, to) + resumed);
    }
    return new Step(column, Action.RECORD, field, "no value changes" + resumed);
  }

  private static String difference(FieldDefinition from, FieldDefinition to) {
    return from.withKeyVersion(to.keyVersion()).canonical().equals(to.canonical())
        ? "from key " + from.keyVersion() + " to key " + to.keyVersion()
        : "from " + from.canonical() + " to " + to.canonical();
  }

  /** The changes that rewrite values, by table. */
  static Map<Relation, List<Change>> byTable(Collection<Change> changes) {
    return changes.stream()
        .filter(Change::rewritesValues)
        .collect(
            Collectors.groupingBy(
                change -> change.site().table(), LinkedHashMap::new, Collectors.toList()));
  }
}
