package io.formlock.regex;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a pattern that stand for one symbol: characters, escapes and classes. */
final class ClassParser {
  private final PatternCursor cursor;
  private final Symbols symbols;

  ClassParser(PatternCursor cursor, Symbols symbols) {
    this.cursor = cursor;
    this.symbols = symbols;
  }

  CodePointSet symbol() {
    int start = cursor.nextToken();
    if (cursor.takeOperator("[")) {
      return bracketed(start);
    }
    if (cursor.takeOperator(".")) {
      boolean any = cursor.has(PatternCursor.DOT_ALL) || symbols == Symbols.BYTES;
      return symbols.allBut(any ? CodePointSet.EMPTY : cursor.lineTerminators());
    }
    CodePointSet named = namedClass();
    if (named != null) {
      return named;
    }
    int character = character();
    if (!symbols.all().contains(character)) {
      throw cursor.error(start, "half of a surrogate pair is not a character");
    }
    return literal(CodePointSet.of(character));
  }

  private CodePointSet bracketed(int start) {
    cursor.enter(start);
    boolean negated =
        cursor.has(PatternCursor.COMMENTS) ? cursor.take("^") : cursor.takeOperator("^");
    CodePointSet set = operand(start, true);
    while (cursor.takeOperator("&&")) {
      set = set.intersect(operand(start, false));
    }
    cursor.takeOperator("]");
    cursor.leave();
    return negated ? symbols.allBut(set) : set;
  }

  /** The union of the items before the next {@code &&} or the closing bracket. */
  private CodePointSet operand(int start, boolean opensClass) {
    if (cursor.atOperator("&&")
        || (!opensClass && (cursor.atOperator("]") || cursor.atOperator("&")))) {
      throw cursor.error(
          cursor.index(), "&& needs a class on each side; write \\& for the character");
    }
    List<CodePointSet> items = new ArrayList<>();
    do {
      if (cursor.atEnd()) {
        throw cursor.error(start, "this class is never closed");
      }
      int itemStart = cursor.index();
      if (cursor.atOperator("[:")) {
        throw cursor.error(
            itemStart, "write a POSIX class as \\p{Alpha}, or \\[ for the character");
      }
      if (cursor.has(PatternCursor.COMMENTS) && cursor.atOperator("&")) {
        // java.util.regex drops it if white space follows.
        throw cursor.error(itemStart, "under (?x), write \\& for the character");
      }
      if (cursor.takeOperator("[")) {
        items.add(bracketed(itemStart));
      } else {
        addItem(items, itemStart);
      }
    } while (!cursor.atOperator("]") && !cursor.atOperator("&&"));
    return CodePointSet.union(items);
  }

  private void addItem(List<CodePointSet> items, int start) {
    CodePointSet named = namedClass();
    if (named != null) {
      items.add(named);
      return;
    }
    int first = character();
    int last = first;
    if (!cursor.atOperator("-]")
        && !cursor.atOperator("-[")
        && cursor.takeOperator("-")
        && !cursor.atEnd()) {
      if (cursor.atOperator("]") || namedClass() != null) {
        throw cursor.error(start, "a range must end in one character; write \\- for a hyphen");
      }
      last = character();
      if (last < first) {
        throw cursor.error(start, "this range runs backwards");
      }
    }
    items.add(literal(CodePointSet.range(first, last)));
  }

  private CodePointSet literal(CodePointSet set) {
    return (cursor.has(PatternCursor.IGNORE_CASE) ? set.withBothCases() : set)
        .intersect(symbols.all());
  }

  /** Consumes an escape such as {@code \d} or {@code \P{Alpha}}, if one comes next. */
  private @Nullable CodePointSet namedClass() {
    int start = cursor.nextToken();
    if (!cursor.atOperator("\\")) {
      return null;
    }
    for (char letter : "dwshvpDWSHVP".toCharArray()) {
      if (cursor.take("\\" + letter)) {
        CodePointSet shorthand = NamedClasses.shorthand(letter | 0x20);
        CodePointSet set = literal(shorthand != null ? shorthand : property(start));
        return letter < 'a' ? symbols.allBut(set) : set;
      }
    }
    return null;
  }

  private CodePointSet property(int start) {
    if (cursor.peek() == PatternCursor.END) {
      throw cursor.error(start, "\\p needs a name after it, as in \\p{L}");
    }
    String name =
        cursor.take("{") ? cursor.takeUntil('}', start) : Character.toString(cursor.next());
    CodePointSet set = NamedClasses.posix(name);
    if (set == null) {
      set = UnicodeProperties.named(name, cursor.has(PatternCursor.IGNORE_CASE));
    }
    if (set == null) {
      throw cursor.error(
          start,
          "unknown class; use a POSIX class such as \\p{Alpha}, a category such as \\p{Lu}, a"
              + " script of Unicode 13 such as \\p{IsGreek}, or list the ranges");
    }
    cursor.countRanges(start, set.rangeCount());
    return set;
  }

  private int character() {
    int start = cursor.nextToken();
    int character = cursor.takeOperator("\\") ? escaped(start) : cursor.next();
    if (symbols == Symbols.BYTES && character > 0xff) {
      throw cursor.error(start, "a byte is at most \\xff");
    }
    return character;
  }

  private int escaped(int start) {
    int letter = cursor.next();
    return switch (letter) {
      case PatternCursor.END -> throw cursor.error(start, "the pattern ends in a lone backslash");
      case 't' -> '\t';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 'f' -> '\f';
      case 'a' -> 0x07;
      case 'e' -> 0x1b;
      case 'c' -> control(start);
      case '0' -> octal(start);
      case 'x' -> cursor.take("{") ? bracedHex(start) : hex(2, start);
      case 'u' -> utf16(start);
      case '1', '2', '3', '4', '5', '6', '7', '8', '9', 'k' ->
          throw cursor.error(
              start,
              "back-references are not supported, because no finite automaton can check one");
      default -> {
        if (letter != '_' && NamedClasses.WORD.contains(letter)) {
          throw cursor.error(start, "the escape \\" + (char) letter + " is not supported here");
        }
        yield letter;
      }
    };
  }

  private int control(int start) {
    int letter = cursor.next();
    if (letter < '?' || letter > 'z') {
      throw cursor.error(start, "\\c needs a letter after it");
    }
    return letter ^ 0x40;
  }

  private int octal(int start) {
    if (cursor.peekDigit(8) < 0) {
      throw cursor.error(start, "\\0 needs an octal digit after it");
    }
    int value = 0;
    for (int digits = 0; digits < 3 && value < 0x20 && cursor.peekDigit(8) >= 0; digits++) {
      value = 8 * value + cursor.next() - '0';
    }
    return value;
  }

  private int hex(int digits, int start) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      if (cursor.peekDigit(16) < 0) {
        throw cursor.error(start, "this escape lacks a hexadecimal digit");
      }
      value = 16 * value + Character.digit(cursor.next(), 16);
    }
    return value;
  }

  private int bracedHex(int start) {
    int value = 0;
    do {
      value = 16 * value + hex(1, start);
      if (value > Character.MAX_CODE_POINT) {
        throw cursor.error(start, "the greatest code point is \\x{10ffff}");
      }
    } while (!cursor.take("}"));
    return value;
  }

  private int utf16(int start) {
    char unit = (char) hex(4, start);
    if (!Character.isHighSurrogate(unit) || !cursor.take("\\u")) {
      return unit;
    }
    char low = (char) hex(4, start);
    if (!Character.isLowSurrogate(low)) {
      throw cursor.error(start, "half of a surrogate pair is not a character");
    }
    return Character.toCodePoint(unit, low);
  }
}
