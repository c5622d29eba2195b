package io.formlock.policy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * A YAML node that knows where it was written. Every scalar is read as its own text, so YAML never
 * turns {@code 007}, {@code 1e3}, {@code NULL} or a date into something else.
 *
 * @param source the file, for messages
 * @param name the key that this is the value of, for messages
 * @param key that key's node, or the node itself where it has no key
 * @param node the value
 */
record YamlNode(String source, String name, Node key, Node node) {
  private static final int MAX_OPTION_DEPTH = 3;

  static YamlNode parse(String text, String source) {
    try {
      // The library's module does not export its own shorthand for this, Compose.
      LoadSettings settings = LoadSettings.builder().setLabel(source).build();
      Node root =
          new Composer(settings, new ParserImpl(settings, new StreamReader(settings, text)))
              .getSingleNode()
              .orElseThrow(() -> new PolicyException(source, 1, "the policy is empty"));
      return new YamlNode(source, "the policy", root, root);
    } catch (MarkedYamlEngineException e) {
      int line = e.getProblemMark().map(Mark::getLine).orElse(0);
      String written = text.lines().skip(line).findFirst().orElse("");
      throw new PolicyException(source, line + 1, syntaxProblem(written, e));
    } catch (YamlEngineException e) {
      throw new PolicyException(source, 1, "this is not YAML: " + e.getMessage());
    } catch (StackOverflowError e) {
      throw new PolicyException(source, 1, "the policy is nested too deeply");
    }
  }

  private static String syntaxProblem(String line, MarkedYamlEngineException e) {
    if (line.matches(" *\t.*")) {
      return "the line is indented with a tab; YAML takes only spaces";
    }
    String problem = "this is not YAML: " + e.getProblem();
    if (line.contains("regex:")) {
      return problem + "; put the pattern in 'single quotes'";
    }
    return problem
        + e.getContextMark()
            .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
            .orElse("");
  }

  int line() {
    return key.getStartMark().orElseThrow().getLine() + 1;
  }

  PolicyException error(String problem) {
    return new PolicyException(source, line(), problem);
  }

  /** Whether nothing is written after the key. */
  boolean isBlank() {
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(name + " must be a single value; if it is one, put it in 'single quotes'");
    }
    String text = scalar.getValue();
    ScalarStyle style = scalar.getScalarStyle();
    // YAML ends a block with a line break, which nobody means as part of a pattern or a name.
    if ((style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED) && text.endsWith("\n")) {
      text = text.substring(0, text.length() - 1);
    }
    if (text.isEmpty()) {
      throw error(name + " is empty");
    }
    return text;
  }

  String oneOf(Collection<String> known) {
    if (!known.contains(text())) {
      throw error(name + " cannot be '" + text() + "'; " + NameSuggester.hint(text(), known));
    }
    return text();
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** The items of a list. A single value is a list of one. */
  List<YamlNode> items() {
    if (node instanceof SequenceNode list) {
      List<YamlNode> items = new ArrayList<>();
      for (Node item : list.getValue()) {
        items.add(new YamlNode(source, "an item of " + name, item, item));
      }
      return items;
    }
    return isBlank() ? List.of() : List.of(this);
  }

  /** The entries of a mapping, in order. */
  Map<String, YamlNode> entries() {
    if (isBlank()) {
      return Map.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw error(name + " must hold 'key: value' lines");
    }
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      String word = new YamlNode(source, "a key", entry.getKeyNode(), entry.getKeyNode()).text();
      YamlNode value =
          new YamlNode(source, "'" + word + "'", entry.getKeyNode(), entry.getValueNode());
      YamlNode earlier = entries.putIfAbsent(word, value);
      if (earlier != null) {
        throw value.error("'" + word + "' is already given on line " + earlier.line());
      }
    }
    return entries;
  }

  Optional<YamlNode> get(String word) {
    return Optional.ofNullable(entries().get(word));
  }

  YamlNode required(String word) {
    return get(word).orElseThrow(() -> error(name + " needs '" + word + "'"));
  }

  void allowOnly(Collection<String> known) {
    entries()
        .forEach(
            (word, value) -> {
              if (word.startsWith("\u00a0")) {
                throw value.error("the line is indented with no-break spaces; retype them");
              }
              if (!known.contains(word)) {
                throw value.error("unknown key '" + word + "'; " + NameSuggester.hint(word, known));
              }
            });
  }

  /** This node as strings, lists of strings and maps of those. */
  Object plain() {
    return plain(MAX_OPTION_DEPTH);
  }

  private Object plain(int depth) {
    if (node instanceof SequenceNode) {
      return items().stream().map(YamlNode::text).toList();
    }
    if (!isMapping()) {
      return text();
    }
    if (depth == 0) {
      throw error(name + " is nested too deeply");
    }
    Map<String, Object> map = new LinkedHashMap<>();
    entries().forEach((word, value) -> map.put(word, value.plain(depth - 1)));
    return map;
  }
}
