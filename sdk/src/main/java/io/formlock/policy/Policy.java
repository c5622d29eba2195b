package io.formlock.policy;

import io.formlock.FormlockException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fields that an application protects. A policy is checked when read, and is immutable. */
public final class Policy {
  static final List<String> KEYS = List.of("version", "keyring", "fields");
  private static final String DEFAULT_KEYRING = "formlock.keyring";

  private final String text;
  private final String source;
  private final String keyring;
  private final Map<String, FieldDefinition> fieldsByName = new LinkedHashMap<>();

  /** By table and column, since a thousand tables may share a column's name. */
  private final Map<String, List<Listing>> listings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final List<FieldDefinition> fields;

  private record Listing(ColumnName column, FieldDefinition field, int line) {}

  private Policy(String text, String source) {
    this.text = text;
    this.source = source;
    YamlNode root = YamlNode.parse(text, source);
    root.get("version").ifPresent(Policy::checkVersion);
    root.allowOnly(KEYS);
    keyring = root.get("keyring").map(YamlNode::text).orElse(DEFAULT_KEYRING);
    Map<String, FieldDefinition> fieldsByLabel = new HashMap<>();
    for (Map.Entry<String, YamlNode> entry : root.required("fields").entries().entrySet()) {
      YamlNode node = entry.getValue();
      FieldDefinition field = FieldReader.read(entry.getKey(), node);
      FieldDefinition twin = fieldsByLabel.putIfAbsent(field.label(), field);
      if (twin != null) {
        throw node.get("label")
            .orElse(node)
            .error(
                "fields '%s' and '%s' both have the label '%s', so they would share a key"
                    .formatted(twin.name(), field.name(), field.label()));
      }
      fieldsByName.put(field.name(), field);
      FieldReader.list(node, "columns").forEach(item -> addColumn(item, field));
    }
    fields = List.copyOf(fieldsByName.values());
  }

  /** Reads a policy file. */
  public static Policy load(Path file) {
    return load(Location.of(file));
  }

  /** Reads a policy from a file or the class path. */
  public static Policy load(Location location) {
    return parse(location.read("policy"), location.toString());
  }

  /**
   * Reads a policy's text.
   *
   * @param source what messages call it, usually the file's name
   * @throws PolicyException with the line at fault
   */
  public static Policy parse(String text, String source) {
    return new Policy(text, source);
  }

  private static void checkVersion(YamlNode version) {
    if (!version.text().equals("1")) {
      throw version.error("this release reads policy version 1, not " + version.text());
    }
  }

  private void addColumn(YamlNode item, FieldDefinition field) {
    ColumnName column = FieldReader.column(item);
    List<Listing> namesakes =
        listings.computeIfAbsent(column.table() + "." + column.column(), name -> new ArrayList<>());
    for (Listing other : namesakes) {
      if (other.column().overlaps(column)) {
        throw item.error(
            "column %s is already listed, as %s in field '%s' on line %s"
                .formatted(column, other.column(), other.field().name(), other.line()));
      }
    }
    namesakes.add(new Listing(column, field, item.line()));
  }

  /** The fields, in the order written. */
  public List<FieldDefinition> fields() {
    return fields;
  }

  /** The field of that name; an unknown name is an error that suggests a known one. */
  public FieldDefinition field(String name) {
    FieldDefinition field = fieldsByName.get(name);
    if (field == null) {
      throw new FormlockException(
          "%s has no field '%s'; %s"
              .formatted(source, name, NameSuggester.hint(name, fieldsByName.keySet())));
    }
    return field;
  }

  /** The field that holds a column, if any does. A null schema stands for any schema. */
  public Optional<FieldDefinition> fieldOf(@Nullable String schema, String table, String column) {
    return listings.getOrDefault(table + "." + column, List.of()).stream()
        .filter(listing -> listing.column().matches(schema, table, column))
        .map(Listing::field)
        .findFirst();
  }

  /** The keyring's path as written: absolute, or relative to the policy. */
  public String keyring() {
    return keyring;
  }

  /** Where the policy came from, for messages. */
  public String source() {
    return source;
  }

  /** The text that was read, comments included. */
  public String text() {
    return text;
  }

  @Override
  public String toString() {
    return "Policy[" + source + "]";
  }
}
