package io.formlock.policy;

import io.formlock.io.FileLocks;
import io.formlock.io.IoErrors;
import io.formlock.io.PendingFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Changes a policy's text and keeps its comments, order and layout. A value is a string, number or
 * boolean, or a list or map of those. The policy need be valid only after the last change.
 */
public final class PolicyEditor {
  private static final String FIELDS = "fields";
  private static final String COLUMNS = "columns";

  private final String source;
  private String text;
  private YamlNode fields;

  private PolicyEditor(String text, String source) {
    this.source = source;
    this.text = text;
    fields = YamlNode.parse(text, source).required(FIELDS);
  }

  /** Starts from a policy's text; messages call it {@code source}. */
  public static PolicyEditor of(String text, String source) {
    return new PolicyEditor(text, source);
  }

  /** Starts from a policy with no fields. */
  public static PolicyEditor empty(String source) {
    return of("version: 1\nkeyring: formlock.keyring\nfields:\n", source);
  }

  /**
   * Edits a file in one atomic step, after any other editor has finished with it. Nothing is
   * written unless the result is a valid policy.
   */
  public static Policy edit(Path file, Consumer<PolicyEditor> changes) {
    try {
      return FileLocks.exclusively(
          file,
          () -> {
            Location location = Location.of(file);
            PolicyEditor editor = of(location.read("policy"), location.toString());
            changes.accept(editor);
            Policy policy = editor.policy();
            PendingFile.replace(file, policy.text());
            return policy;
          });
    } catch (IOException e) {
      throw IoErrors.cannot("change the policy " + file, e);
    }
  }

  /** The text so far. */
  public String text() {
    return text;
  }

  /** Checks the text so far. */
  public Policy policy() {
    return Policy.parse(text, source);
  }

  /** Adds a field after the others, with its options in the map's order. */
  public PolicyEditor addField(String name, Map<String, ?> options) {
    return addFields(Map.of(name, options), Map.of());
  }

  /** Adds many fields in one pass, each under the one-line comment for its name, if it has one. */
  public PolicyEditor addFields(
      Map<String, ? extends Map<String, ?>> added, Map<String, String> comments) {
    Map<String, Map<String, String>> expected = content(fields);
    added.forEach(
        (name, options) -> {
          if (expected.put(name, content(options)) != null) {
            throw field(name).error("there is already a field '" + name + "'");
          }
        });
    return added.isEmpty()
        ? this
        : accept(yaml().putMappings(fields, added, comments), expected, fields);
  }

  /** Removes a field. */
  public PolicyEditor removeField(String name) {
    Map<String, Map<String, String>> expected = content(fields);
    expected.remove(name);
    return accept(yaml().remove(fields, field(name)), expected, field(name));
  }

  /** Sets one option of a field, such as {@code key} or {@code keep}. */
  public PolicyEditor set(String field, String option, Object value) {
    return acceptOption(yaml().put(field(field), option, value), field, option, value);
  }

  /** Removes one option of a field, if it has it. */
  public PolicyEditor unset(String field, String option) {
    YamlNode node = field(field);
    return node.get(option)
        .map(old -> acceptOption(yaml().remove(node, old), field, option, List.of()))
        .orElse(this);
  }

  /** Adds a column after a field's others. */
  public PolicyEditor addColumn(String field, ColumnName column) {
    List<String> columns = new ArrayList<>(columns(field).stream().map(YamlNode::text).toList());
    columns.add(column.toString());
    Optional<YamlNode> list = columnList(field);
    return list.isEmpty() || columns.size() == 1
        ? set(field, COLUMNS, columns)
        : acceptOption(yaml().append(list.get(), column.toString()), field, COLUMNS, columns);
  }

  /** Removes a column, named in any letter case, from a field. */
  public PolicyEditor removeColumn(String field, ColumnName column) {
    List<YamlNode> items = new ArrayList<>(columns(field));
    YamlNode item =
        items.stream()
            .filter(each -> FieldReader.column(each).equalsIgnoreCase(column))
            .findFirst()
            .orElseThrow(() -> field(field).error("field '" + field + "' has no column " + column));
    items.remove(item);
    List<String> rest = items.stream().map(YamlNode::text).toList();
    return rest.isEmpty()
        ? set(field, COLUMNS, rest)
        : acceptOption(yaml().remove(field(field).required(COLUMNS), item), field, COLUMNS, rest);
  }

  private List<YamlNode> columns(String field) {
    return FieldReader.list(field(field), COLUMNS);
  }

  private Optional<YamlNode> columnList(String field) {
    return field(field).get(COLUMNS).filter(list -> list.node() instanceof SequenceNode);
  }

  private YamlNode field(String name) {
    Map<String, YamlNode> known = fields.entries();
    return fields
        .get(name)
        .orElseThrow(
            () ->
                fields.error(
                    "no field '" + name + "'; " + NameSuggester.hint(name, known.keySet())));
  }

  private YamlText yaml() {
    return new YamlText(text);
  }

  private PolicyEditor acceptOption(String edited, String field, String option, Object value) {
    Map<String, Object> options = options(field(field));
    options.put(option, value);
    Map<String, Map<String, String>> expected = content(fields);
    expected.put(field, content(options));
    return accept(edited, expected, field(field));
  }

  /** A splice can reach further than intended, through a YAML anchor; so read every one back. */
  private PolicyEditor accept(String edited, Map<String, ?> expected, YamlNode place) {
    PolicyException refusal =
        place.error(
            "this cannot be changed automatically: a value is empty, or the YAML here is shared"
                + " through an anchor or laid out unusually; edit it by hand");
    try {
      YamlNode editedFields = YamlNode.parse(edited, source).required(FIELDS);
      if (content(editedFields).equals(expected)) {
        text = edited;
        fields = editedFields;
        return this;
      }
    } catch (PolicyException e) {
      refusal.addSuppressed(e);
    }
    throw refusal;
  }

  private static Map<String, Object> options(YamlNode field) {
    Map<String, Object> options = new LinkedHashMap<>();
    field
        .entries()
        .forEach((key, value) -> options.put(key, value.isBlank() ? List.of() : value.plain()));
    return options;
  }

  private static Map<String, Map<String, String>> content(YamlNode fields) {
    Map<String, Map<String, String>> content = new LinkedHashMap<>();
    fields.entries().forEach((name, field) -> content.put(name, content(options(field))));
    return content;
  }

  /** Options in a form that can be compared; an empty list is the same as none. */
  private static Map<String, String> content(Map<String, ?> options) {
    Map<String, String> content = new LinkedHashMap<>();
    options.forEach((key, value) -> content.put(key, CanonicalJson.write(value)));
    content.values().removeIf("[]"::equals);
    return content;
  }
}
