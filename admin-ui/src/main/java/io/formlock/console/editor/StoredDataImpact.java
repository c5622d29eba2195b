package io.formlock.console.editor;

import static java.util.stream.Collectors.joining;

import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Stored data that a change of policy leaves unreadable until it is migrated. It is judged from the
 * two policies alone, because a policy may serve databases that the console cannot see.
 */
record StoredDataImpact(String subject, String action, String reason) {
  private static final List<String> PARTS = List.of("format", "key", "label", "placeholders");

  static List<StoredDataImpact> of(Policy before, Policy after) {
    Map<String, FieldDefinition> was = byColumn(before);
    Map<String, FieldDefinition> is = byColumn(after);
    List<StoredDataImpact> found = new ArrayList<>();
    is.forEach(
        (column, field) -> {
          FieldDefinition old = was.get(column);
          if (old == null) {
            found.add(
                new StoredDataImpact(
                    column, "encrypt", "It joins the field " + field.name() + "."));
          } else if (!old.canonical().equals(field.canonical())) {
            found.add(new StoredDataImpact(column, "re-encrypt", difference(old, field)));
          }
        });
    was.forEach(
        (column, field) -> {
          if (!is.containsKey(column)) {
            found.add(
                new StoredDataImpact(
                    column, "decrypt", "It leaves the policy, and will be stored in plaintext."));
          }
        });
    for (FieldDefinition old : before.fields()) {
      if (old.columns().isEmpty()
          && after.fields().stream().noneMatch(now -> now.canonical().equals(old.canonical()))) {
        found.add(
            new StoredDataImpact(
                "field " + old.name(),
                "convert",
                "It changes or goes. Files and other values that were encrypted with it have no"
                    + " ledger: decrypt them under the old policy first."));
      }
    }
    return found;
  }

  /** Stands in when the saved text is no policy, so that nothing can be compared. */
  static StoredDataImpact unknown() {
    return new StoredDataImpact(
        "any column",
        "check",
        "The saved policy is invalid, so the two cannot be compared. The migration plan shows"
            + " which columns differ from this one.");
  }

  private static Map<String, FieldDefinition> byColumn(Policy policy) {
    Map<String, FieldDefinition> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (FieldDefinition field : policy.fields()) {
      field.columns().forEach(column -> fields.put(column.toString(), field));
    }
    return fields;
  }

  private static String difference(FieldDefinition old, FieldDefinition now) {
    return IntStream.range(0, PARTS.size())
        .filter(i -> !parts(old).get(i).equals(parts(now).get(i)))
        .mapToObj(PARTS::get)
        .collect(joining(" and ", "Its field has a change of ", "."));
  }

  private static List<Object> parts(FieldDefinition field) {
    return List.of(field.format(), field.keyVersion(), field.label(), field.pass());
  }
}
