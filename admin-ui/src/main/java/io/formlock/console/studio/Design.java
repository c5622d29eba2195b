package io.formlock.console.studio;

import static java.util.stream.Collectors.joining;

import io.formlock.FormlockException;
import io.formlock.assistant.Proposal;
import io.formlock.assistant.Shape;
import io.formlock.console.web.Words;
import io.formlock.format.Format;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the studio's form says. Its inputs are named after the policy's keys, and are handed to the
 * SDK as typed, so the SDK alone judges them.
 */
record Design(Map<String, String> inputs) {
  private static final int MOST_EXAMPLES = 10_000;
  private static final int MOST_VALUES = 20;
  private static final int EXAMPLES_TRIED = 4;

  static Design initial() {
    return new Design(
        Map.of("mode", "builtin", "format", "card-number", "regex", "[A-Z]{2}\\d{7}"));
  }

  /** The value of an input; empty if it was not sent. */
  public String get(String input) {
    return inputs.getOrDefault(input, "");
  }

  Design with(String input, String value) {
    Map<String, String> changed = new HashMap<>(inputs);
    changed.put(input, value);
    return new Design(changed);
  }

  /** This form with its format replaced by one from a policy or a proposal. */
  Design showing(Map<String, Object> options, List<String> pass) {
    Map<String, String> changed = new HashMap<>(initial().inputs);
    for (String input : List.of("field", "name", "column", "examples", "values")) {
      changed.put(input, get(input));
    }
    options.forEach(
        (key, value) -> {
          if (!(value instanceof Map<?, ?> parts)) {
            changed.put(key, value.toString());
          } else if (key.equals("keep")) {
            parts.forEach(
                (end, count) ->
                    changed.put(end.toString(), count.equals(0) ? "" : count.toString()));
          } else {
            changed.put(
                key, parts.containsKey("bytes") ? "bytes" : String.valueOf(parts.get("regex")));
          }
        });
    changed.put("mode", options.containsKey("regex") ? "regex" : "builtin");
    changed.put("pass", String.join(", ", pass));
    return new Design(changed);
  }

  boolean fromExamples() {
    return get("mode").equals("examples");
  }

  List<String> examples() {
    List<String> examples = lines("examples").limit(MOST_EXAMPLES + 1).toList();
    if (examples.size() > MOST_EXAMPLES) {
      throw new FormlockException("paste at most " + Words.count(MOST_EXAMPLES, "example"));
    }
    return examples;
  }

  /** The index of the chosen proposal among that many. */
  int choice(int proposals) {
    String chosen = get("proposal");
    return chosen.matches("\\d") && Integer.parseInt(chosen) < proposals
        ? Integer.parseInt(chosen)
        : 0;
  }

  /** The form that the chosen proposal stands for, or this one if it is not about examples. */
  Design settled() {
    if (!fromExamples()) {
      return this;
    }
    List<Proposal> proposals = Proposal.from(examples());
    return following(proposals.get(choice(proposals.size())));
  }

  Design following(Proposal proposal) {
    Design design = showing(proposal.options(), proposal.pass());
    return values().isEmpty()
        ? design.with("values", lines("examples").limit(EXAMPLES_TRIED).collect(joining("\n")))
        : design;
  }

  List<String> values() {
    return lines("values").limit(MOST_VALUES).toList();
  }

  List<String> pass() {
    return Stream.of(get("pass").split(","))
        .map(String::strip)
        .filter(each -> !each.isEmpty())
        .toList();
  }

  /** The format's keys in a policy. Inputs that are hidden for this kind of format are ignored. */
  Map<String, Object> options() {
    Map<String, Object> options = new LinkedHashMap<>();
    boolean regex = get("mode").equals("regex");
    String format = regex ? "" : get("format");
    boolean transformed = !get("output").isBlank() || !get("randomized").isEmpty();
    options.put(regex ? "regex" : "format", regex ? get("regex") : format);
    if (regex) {
      copy(options, "min-length", "max-length", "length");
    } else if (transformed) {
      copy(options, "max-length");
    }
    if (BuiltInChoice.takes(format, "range")) {
      copy(options, "min", "max");
    }
    if (BuiltInChoice.takes(format, "scale")) {
      copy(options, "scale");
    }
    Map<String, Object> ends = new LinkedHashMap<>();
    copy(ends, "first", "last");
    if (BuiltInChoice.takes(format, "domain") && get("keep").equals("domain")) {
      options.put("keep", "domain");
    } else if (!ends.isEmpty() && (regex || BuiltInChoice.takes(format, "keep"))) {
      options.put("keep", ends);
    }
    copy(options, "output", "randomized");
    return options;
  }

  /** The pattern as the assistant takes it, if the format has one. */
  Optional<Shape> shape(Format format) {
    Map<String, Object> definition = format.definition();
    return Optional.ofNullable(definition.get("regex"))
        .map(
            pattern ->
                Shape.text(pattern.toString())
                    .lengths(
                        (int) definition.getOrDefault("min-length", 1),
                        get("max-length").isBlank()
                            ? null
                            : (Integer) definition.get("max-length")));
  }

  @Nullable Shape outputShape() {
    String output = get("output").strip();
    return output.isEmpty() ? null : output.equals("bytes") ? Shape.bytes() : Shape.text(output);
  }

  private void copy(Map<String, Object> options, String... keys) {
    for (String key : keys) {
      if (!get(key).isBlank()) {
        options.put(key, get(key).strip());
      }
    }
  }

  /** A pasted column brings a BOM, blank rows and stray spaces with it. */
  private Stream<String> lines(String input) {
    return get(input)
        .replace("\uFEFF", "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty());
  }

  @Override
  public String toString() {
    return "a design"; // Its examples may be real values.
  }
}
