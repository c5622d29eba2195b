package io.formlock.regex;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the structure of a {@code java.util.regex} pattern: groups, choices and repetition. */
final class PatternParser {
  private static final int MAX_PATTERN_LENGTH = 50_000;
  private static final int MAX_COUNT = 100_000;

  private final PatternCursor cursor;
  private final ClassParser classes;

  private PatternParser(String pattern, Symbols symbols) {
    cursor = new PatternCursor(pattern);
    classes = new ClassParser(cursor, symbols);
  }

  static PatternNode parse(String pattern, Symbols symbols) {
    if (pattern.length() > MAX_PATTERN_LENGTH) {
      throw new RegexException(
          pattern, "a pattern may have " + MAX_PATTERN_LENGTH + " characters at most");
    }
    PatternParser parser = new PatternParser(pattern, symbols);
    PatternNode root = parser.choice();
    if (!parser.cursor.atEnd()) {
      throw parser.cursor.error(
          parser.cursor.index(), "this ) closes no group; write \\) for the character");
    }
    return root;
  }

  private PatternNode choice() {
    List<PatternNode> branches = new ArrayList<>();
    do {
      branches.add(sequence());
    } while (cursor.takeOperator("|"));
    return branches.size() == 1 ? branches.get(0) : new PatternNode.Choice(branches);
  }

  private PatternNode sequence() {
    List<PatternNode> parts = new ArrayList<>();
    while (!cursor.atEnd() && !cursor.atOperator("|") && !cursor.atOperator(")")) {
      PatternNode atom = atom();
      if (atom != null) {
        parts.add(quantified(atom));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new PatternNode.Sequence(parts);
  }

  /** The next thing that a quantifier could follow, or null if only flags were set. */
  private @Nullable PatternNode atom() {
    int start = cursor.nextToken();
    if (cursor.takeOperator("(")) {
      return group(start);
    }
    if (cursor.takeOperator("^") || cursor.takeOperator("\\A")) {
      return new PatternNode.Anchor(AnchorContext.START);
    }
    if (cursor.takeOperator("$") || cursor.takeOperator("\\z") || cursor.takeOperator("\\Z")) {
      return new PatternNode.Anchor(AnchorContext.END);
    }
    if (cursor.takeOperator("\\b")) {
      return new PatternNode.Anchor(AnchorContext.WORD_BOUNDARY);
    }
    if (cursor.takeOperator("\\B")) {
      return new PatternNode.Anchor(AnchorContext.NO_WORD_BOUNDARY);
    }
    for (String quantifier : List.of("*", "+", "?", "{")) {
      if (cursor.atOperator(quantifier)) {
        throw cursor.error(
            start, "there is nothing here to repeat; write \\" + quantifier + " for the character");
      }
    }
    return new PatternNode.Symbol(classes.symbol());
  }

  private PatternNode quantified(PatternNode atom) {
    int start = cursor.nextToken();
    PatternNode repeat;
    if (cursor.takeOperator("?")) {
      repeat = new PatternNode.Repeat(atom, 0, 1, start);
    } else if (cursor.takeOperator("*")) {
      repeat = new PatternNode.Repeat(atom, 0, PatternNode.Repeat.UNBOUNDED, start);
    } else if (cursor.takeOperator("+")) {
      repeat = new PatternNode.Repeat(atom, 1, PatternNode.Repeat.UNBOUNDED, start);
    } else if (cursor.takeOperator("{")) {
      repeat = counted(atom, start);
    } else {
      return atom;
    }
    if (cursor.atOperator("+")) {
      throw cursor.error(cursor.index(), "possessive quantifiers are not supported; remove the +");
    }
    // A lazy quantifier tries the same matches in another order, so the language is the same.
    cursor.takeOperator("?");
    return repeat;
  }

  private PatternNode counted(PatternNode atom, int start) {
    int min = count(start);
    int max = min;
    if (cursor.take(",")) {
      max = cursor.peek() == '}' ? PatternNode.Repeat.UNBOUNDED : count(start);
    }
    if (!cursor.take("}")) {
      throw malformedCount(start);
    }
    if (max < min) {
      throw cursor.error(start, "the greatest count is less than the least");
    }
    if (min > 1 && atom.emptiness() == PatternNode.Emptiness.SOMETIMES) {
      // java.util.regex stops counting at an empty match, so it would disagree with the automaton.
      throw cursor.error(
          start, "a group that can match just an anchor or look-around cannot be counted");
    }
    return new PatternNode.Repeat(atom, min, max, start);
  }

  private int count(int start) {
    if (cursor.peekDigit(10) < 0) {
      throw malformedCount(start);
    }
    int count = 0;
    while (cursor.peekDigit(10) >= 0) {
      count = 10 * count + cursor.next() - '0';
      if (count > MAX_COUNT) {
        throw cursor.error(start, "the count is too large");
      }
    }
    return count;
  }

  private RegexException malformedCount(int start) {
    return cursor.error(
        start, "a count is written {n}, {n,} or {m,n}; write \\{ for the character");
  }

  private @Nullable PatternNode group(int start) {
    int outerFlags = cursor.flags;
    if (cursor.take("?")) {
      for (String kind : List.of("=", "!", "<=", "<!")) {
        if (cursor.take(kind)) {
          return look(start, kind.startsWith("<"), kind.endsWith("!"));
        }
      }
      if (cursor.take(">")) {
        throw cursor.error(start, "atomic groups are not supported; write (?: instead");
      } else if (cursor.take("<")) {
        if (!cursor.takeUntil('>', start).matches("[A-Za-z][A-Za-z0-9]*")) {
          throw cursor.error(start, "a group's name is a letter followed by letters and digits");
        }
      } else if (!flagsOpenGroup(start)) {
        return null;
      }
    }
    return groupBody(start, outerFlags);
  }

  private PatternNode look(int start, boolean behind, boolean negated) {
    PatternNode body = groupBody(start, cursor.flags);
    if (behind && body.contains(PatternNode.Look.class::isInstance)) {
      throw cursor.error(start, "a look-behind cannot hold another look-around");
    }
    return new PatternNode.Look(body, behind, negated);
  }

  private PatternNode groupBody(int start, int outerFlags) {
    cursor.enter(start);
    PatternNode body = choice();
    if (!cursor.takeOperator(")")) {
      throw cursor.error(start, "this group is never closed");
    }
    cursor.leave();
    cursor.flags = outerFlags;
    return body;
  }

  /** Applies the flags of {@code (?flags:} or {@code (?flags)}, and says if it was the former. */
  private boolean flagsOpenGroup(int start) {
    boolean on = true;
    while (true) {
      int at = cursor.index();
      int letter = cursor.next();
      if (letter == ':' || letter == ')') {
        return letter == ':';
      } else if (letter == PatternCursor.END) {
        throw cursor.error(start, "this group is never closed");
      } else if (letter == '-' && on) {
        on = false;
      } else {
        int flag = flag(letter, at);
        cursor.flags = on ? cursor.flags | flag : cursor.flags & ~flag;
      }
    }
  }

  private int flag(int letter, int at) {
    return switch (letter) {
      case 'i' -> PatternCursor.IGNORE_CASE;
      case 's' -> PatternCursor.DOT_ALL;
      case 'd' -> PatternCursor.UNIX_LINES;
      case 'x' -> PatternCursor.COMMENTS;
      case 'm' ->
          throw cursor.error(at, "(?m) is not supported: a pattern describes a whole value");
      case 'u', 'U' ->
          throw cursor.error(
              at, "Unicode case and \\w change between JDKs; write \\p{L}, or list the characters");
      default ->
          throw cursor.error(at, "unknown flag or kind of group; the flags are i, s, d and x");
    };
  }
}
