package io.formlock.policy;

import io.formlock.FormlockException;
import io.formlock.format.Format;
import io.formlock.policy.FieldDefinition.Match;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one field of a policy. */
final class FieldReader {
  private static final List<String> OWN_KEYS = List.of("columns", "key", "label", "match", "pass");
  private static final List<String> FORMAT_KEYS =
      List.of(
          "format",
          "regex",
          "keep",
          "min",
          "max",
          "scale",
          "length",
          "min-length",
          "max-length",
          "symbols",
          "output",
          "randomized");
  static final List<String> KEYS = Stream.concat(OWN_KEYS.stream(), FORMAT_KEYS.stream()).toList();

  private FieldReader() {}

  static FieldDefinition read(String name, YamlNode field) {
    field.allowOnly(KEYS);
    field.get("format").ifPresent(format -> format.oneOf(Format.names()));
    field
        .get("keep")
        .filter(YamlNode::isMapping)
        .ifPresent(keep -> keep.allowOnly(List.of("first", "last")));
    Format format = format(name, field);
    return new FieldDefinition(
        name,
        field.get("label").map(YamlNode::text).orElse(name),
        field.get("key").map(FieldReader::keyVersion).orElse(1),
        format,
        list(field, "pass").stream().map(item -> placeholder(item, format)).distinct().toList(),
        field.get("match").map(FieldReader::match).orElse(Match.COLLATION),
        list(field, "columns").stream().map(FieldReader::column).toList());
  }

  static List<YamlNode> list(YamlNode field, String key) {
    return field.get(key).map(YamlNode::items).orElse(List.of());
  }

  static ColumnName column(YamlNode item) {
    String text = item.text();
    try {
      return ColumnName.parse(text);
    } catch (FormlockException e) {
      throw item.error(String.valueOf(e.getMessage()));
    }
  }

  private static Format format(String name, YamlNode field) {
    Map<String, Object> options = new LinkedHashMap<>();
    field
        .entries()
        .forEach(
            (key, value) -> {
              if (!OWN_KEYS.contains(key)) {
                options.put(key, key.equals("regex") ? value.text() : value.plain());
              }
            });
    try {
      return Format.of(options);
    } catch (FormlockException e) {
      throw field.error("field '" + name + "': " + e.getMessage());
    }
  }

  private static int keyVersion(YamlNode key) {
    if (!key.text().matches("0*[1-9][0-9]{0,8}")) {
      // Not quoted: someone who misreads this option puts a real key here.
      throw key.error("'key' is the version of a data key in the keyring: 1, 2 and so on");
    }
    return Integer.parseInt(key.text());
  }

  private static Match match(YamlNode match) {
    return match.oneOf(List.of("collation", "exact")).equals("exact")
        ? Match.EXACT
        : Match.COLLATION;
  }

  private static String placeholder(YamlNode item, Format format) {
    String value = item.text();
    try {
      format.checkPlaceholders(List.of(value));
    } catch (FormlockException e) {
      throw item.error(String.valueOf(e.getMessage()));
    }
    return value;
  }
}
