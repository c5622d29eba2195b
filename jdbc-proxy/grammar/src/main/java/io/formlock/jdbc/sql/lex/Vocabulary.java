package io.formlock.jdbc.sql.lex;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One database's keywords and operators, in upper case, beyond those that all databases share.
 *
 * @param reserved those of its reserved words that could be mistaken for a name
 * @param niladic the words that call a function without parentheses
 * @param unitFunctions the functions whose first argument is a word such as DAY, never a column
 * @param powers how tightly each operator below AND binds, from 1
 */
public record Vocabulary(
    Set<String> reserved,
    Set<String> niladic,
    Set<String> unitFunctions,
    Map<String, Integer> powers) {
  /**
   * Takes words with white space between them.
   *
   * @param precedence a line for each level, the loosest first. A leading ' marks an operator
   *     before its operand, and {@code other} stands for all that users can define
   */
  public static Vocabulary of(
      String reserved, String niladic, String unitFunctions, String precedence) {
    Map<String, Integer> powers = new HashMap<>();
    List<String> levels = precedence.lines().toList();
    for (int level = 0; level < levels.size(); level++) {
      for (String operator : words(levels.get(level))) {
        powers.put(operator, level + 1);
      }
    }
    return new Vocabulary(
        words(reserved), words(niladic), words(unitFunctions), Map.copyOf(powers));
  }

  /** The words of a text. */
  public static Set<String> words(String text) {
    return text.isEmpty() ? Set.of() : Set.of(text.split("\\s+", -1));
  }

  /** An operator's power, or 0 if the database lacks it. */
  public int power(String operator) {
    return powers.getOrDefault(operator, 0);
  }

  /** This vocabulary with a word left free for names. */
  public Vocabulary without(String word) {
    Set<String> rest = new HashSet<>(reserved);
    rest.remove(word);
    return new Vocabulary(Set.copyOf(rest), niladic, unitFunctions, powers);
  }
}
