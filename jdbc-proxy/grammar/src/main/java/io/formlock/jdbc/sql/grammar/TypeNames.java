package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Vocabulary;
import io.formlock.jdbc.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a type's name. Any name will do, since each database has types of its own. */
final class TypeNames implements DialectParserConstants {
  private static final Set<String> INTERVAL_FIELDS =
      Vocabulary.words("YEAR MONTH DAY HOUR MINUTE SECOND");
  private static final Set<String> LATER_WORDS = Vocabulary.words("PRECISION VARYING");

  /** A type, and the last token of its name. */
  record Reading(TypeName type, Token last) {}

  private TypeNames() {}

  /**
   * Reads as much from {@code first} as can be a type.
   *
   * @param enclosed whether a parenthesis will end it, so that every word belongs to it
   */
  static Reading read(Token first, boolean enclosed) {
    StringBuilder name = new StringBuilder(spelling(first));
    List<String> arguments = new ArrayList<>();
    int dimensions = 0;
    Token last = first;
    while (true) {
      Token next = last.next;
      if (next.kind == DOT && next.next.nameable) {
        name.append('.').append(spelling(next.next));
        last = next.next;
      } else if (next.kind == LPAREN && addArguments(next, arguments)) {
        last = next.partner;
      } else if (next.kind == ARRAY || (next.kind == LBRACKET && isBound(next))) {
        dimensions += last.kind == ARRAY && next.kind == LBRACKET ? 0 : 1;
        last = next.partner;
      } else if (next.isWord() && (enclosed || continues(first, next))) {
        name.append(' ').append(next.word);
        last = next;
      } else {
        return new Reading(new TypeName(name.toString(), List.copyOf(arguments), dimensions), last);
      }
    }
  }

  /** The last token of fields such as {@code DAY TO SECOND(3)} after {@code before}, if any. */
  static Token intervalFieldsEnd(Token before) {
    Token last = before;
    while (INTERVAL_FIELDS.contains(last.next.word)
        || (last != before && last.next.kind == TO)
        || (last != before
            && last.next.kind == LPAREN
            && addArguments(last.next, new ArrayList<>()))) {
      last = last.next.partner;
    }
    return last;
  }

  private static String spelling(Token token) {
    return token.isWord() ? token.word : '"' + token.value() + '"';
  }

  private static boolean continues(Token first, Token word) {
    return switch (word.word) {
      case "WITH", "WITHOUT" -> word.next.kind == TIME;
      case "TIME" -> word.previous.word.startsWith("WITH");
      case "ZONE" -> word.previous.kind == TIME;
      case "CHAR", "CHARACTER" -> first.word.equals("NATIONAL");
      default ->
          LATER_WORDS.contains(word.word)
              || (first.word.equals("INTERVAL")
                  && (word.kind == TO || INTERVAL_FIELDS.contains(word.word)));
    };
  }

  private static boolean isBound(Token open) {
    return open.next == open.partner
        || (open.next.kind == NUMERIC_LITERAL && open.next.next == open.partner);
  }

  /** Adds the numbers and words in parentheses, unless there is anything else in them. */
  private static boolean addArguments(Token open, List<String> arguments) {
    List<String> found = new ArrayList<>();
    for (Token token = open.next; token != open.partner; token = token.next) {
      if (token.kind == NUMERIC_LITERAL || token.isWord()) {
        found.add(token.isWord() ? token.word : token.value());
      } else if (token.kind != COMMA) {
        return false;
      }
    }
    arguments.addAll(found);
    return !open.opensQuery;
  }
}
