package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.sql.lex.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A run of tokens, for the statements that are read without a parser. Any index may be asked for.
 */
public record Tokens(List<Token> tokens) {
  public int size() {
    return tokens.size();
  }

  public Token get(int index) {
    return tokens.get(index);
  }

  /** The keyword or symbol at an index, in upper case; empty for anything else. */
  public String at(int index) {
    return is(index, Token.Kind.WORD) || is(index, Token.Kind.SYMBOL)
        ? get(index).text().toUpperCase(Locale.ROOT)
        : "";
  }

  public boolean is(int index, Token.Kind kind) {
    return index >= 0 && index < size() && get(index).kind() == kind;
  }

  /** Whether these keywords or symbols stand at an index, one after another. */
  public boolean is(int index, String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (index < 0 || index + i >= size() || !get(index + i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  public boolean isAny(int index, Set<String> keywords) {
    return keywords.contains(at(index));
  }

  public boolean isName(int index) {
    return is(index, Token.Kind.WORD) || is(index, Token.Kind.QUOTED_NAME);
  }

  /** The name at an index; empty if there is none. */
  public String name(int index) {
    return isName(index) ? get(index).value() : "";
  }

  public boolean has(String keyword) {
    return tokens.stream().anyMatch(token -> token.is(keyword));
  }

  /** The index after a sequence of keywords if it stands there, and otherwise the same index. */
  public int skip(int index, String... sequence) {
    return is(index, sequence) ? index + sequence.length : index;
  }

  /** The first index at which one of the keywords stands, or {@link #size()}. */
  public int find(int from, Set<String> keywords) {
    int index = from;
    while (index < size() && !isAny(index, keywords)) {
      index++;
    }
    return Math.min(index, size());
  }

  /** As {@link #find}, but not inside parentheses. */
  public int findOutside(int from, Set<String> keywords) {
    int index = from;
    while (index < size() && !isAny(index, keywords)) {
      index = is(index, "(") ? closing(index) + 1 : index + 1;
    }
    return Math.min(index, size());
  }

  /** The index of the parenthesis that closes the one at an index, or {@link #size()}. */
  public int closing(int open) {
    int depth = 0;
    for (int i = open; i < size(); i++) {
      depth += get(i).is("(") ? 1 : get(i).is(")") ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    return size();
  }

  public Tokens slice(int from, int to) {
    int end = Math.min(to, size());
    return new Tokens(tokens.subList(Math.min(from, end), end));
  }

  public Tokens from(int index) {
    return slice(index, size());
  }

  /** What stands in the parentheses that open at an index; nothing if none do. */
  public Tokens inside(int open) {
    return is(open, "(") ? slice(open + 1, closing(open)) : slice(0, 0);
  }

  /** The runs between the commas that are not inside parentheses. */
  public List<Tokens> items() {
    List<Tokens> items = new ArrayList<>();
    for (int start = 0; start < size(); ) {
      int comma = findOutside(start, Set.of(","));
      items.add(slice(start, comma));
      start = comma + 1;
    }
    return items;
  }

  /** The index after the dotted name that starts at an index. */
  public int afterName(int start) {
    int end = start + 1;
    while (is(end, ".") && isName(end + 1)) {
      end += 2;
    }
    return end;
  }

  /** The parts of the dotted name that starts at an index. */
  public List<String> dottedName(int start) {
    List<String> parts = new ArrayList<>();
    for (int i = start; i < afterName(start); i += 2) {
      parts.add(name(i));
    }
    return parts;
  }

  /** The word that says what kind of statement this is. */
  public String verb() {
    int index = 0;
    while (is(index, "(") || is(index, "{") || is(index, "=") || is(index, Token.Kind.PARAMETER)) {
      index++;
    }
    return at(index);
  }

  /** A set of keywords, from a list with spaces between them. */
  public static Set<String> of(String keywords) {
    return Set.of(keywords.split(" ", -1));
  }
}
