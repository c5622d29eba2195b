package io.formlock.operations.scan;

import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import io.formlock.policy.PolicyEditor;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes suggestions into a policy. */
final class PolicyDrafter {
  static final String SOURCE = "the draft policy";

  private PolicyDrafter() {}

  static Policy of(Policy base, Collection<Suggestion> suggestions) {
    Set<String> known =
        base.fields().stream().map(FieldDefinition::name).collect(Collectors.toSet());
    PolicyEditor editor = PolicyEditor.of(base.text(), SOURCE);
    Map<String, Map<String, Object>> fields = new LinkedHashMap<>();
    Map<String, String> comments = new HashMap<>();
    for (Suggestion suggestion : suggestions) {
      if (known.contains(suggestion.field())) {
        suggestion.columns().forEach(column -> editor.addColumn(suggestion.field(), column));
      } else {
        fields.put(suggestion.field(), suggestion.definition());
        comments.put(suggestion.field(), "Suggested because " + suggestion.reason() + ".");
      }
    }
    return editor.addFields(fields, comments).policy();
  }
}
