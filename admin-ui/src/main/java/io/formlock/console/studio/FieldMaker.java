package io.formlock.console.studio;

import static java.util.Objects.requireNonNull;

import io.formlock.console.policy.PolicyDraft;
import io.formlock.format.Format;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Puts a design into the user's draft, as a new field or in place of a field's format. */
final class FieldMaker {
  private final PolicyDraft draft;
  private final Design design;
  private final Map<String, Object> options;
  private final Format format;

  FieldMaker(PolicyDraft draft, Design design) {
    this.draft = draft;
    this.design = design;
    options = design.options();
    format = Format.of(options);
  }

  /** Returns the field's name. */
  String make() {
    return design.get("field").isEmpty()
        ? add()
        : change(draft.policy().field(design.get("field")));
  }

  private String add() {
    String column = design.get("column");
    String name = design.get("name").strip();
    if (name.isEmpty()) {
      name =
          draft.freeName(
              column.isEmpty()
                  ? String.valueOf(options.getOrDefault("format", "code"))
                  : ColumnName.parse(column).column());
    }
    draft.addField(
        name,
        options,
        design.pass(),
        column.isEmpty() ? List.of() : List.of(ColumnName.parse(column)));
    return name;
  }

  /** Touches only the keys whose meaning changes, so that the diff shows just those. */
  private String change(FieldDefinition field) {
    Map<String, Object> before = field.format().definition();
    Map<String, Object> after = format.definition();
    Set<String> keys = new LinkedHashSet<>(after.keySet());
    keys.addAll(before.keySet());
    keys.removeIf(key -> Objects.equals(before.get(key), after.get(key)));
    // A definition leaves out a length that its pattern implies, although the file may spell it.
    if (!keys.isEmpty()) {
      keys.addAll(List.of("min-length", "max-length"));
    }
    Map<String, Object> wanted = Map.copyOf(options);
    List<String> pass = design.pass();
    String name = field.name();
    draft.edit(
        "Change the format of " + name,
        editor -> {
          keys.stream()
              .filter(wanted::containsKey)
              .forEach(key -> editor.set(name, key, requireNonNull(wanted.get(key))));
          keys.stream()
              .filter(key -> !wanted.containsKey(key))
              .forEach(key -> editor.unset(name, key));
          if (pass.isEmpty()) {
            editor.unset(name, "pass");
          } else if (!pass.equals(field.pass())) {
            editor.set(name, "pass", pass);
          }
        });
    return name;
  }
}
