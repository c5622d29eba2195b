package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.lex.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The lexical rules of MariaDB and MySQL, and where their JDBC drivers depart from them. */
public class MariaDbScanner extends Scanner {
  private static final List<String> SYMBOLS =
      List.of("<=>", "->>", "<=", ">=", "<>", "!=", "||", "&&", "<<", ">>", ":=", "->");
  private static final Set<String> UTF8 = Set.of("utf8", "utf8mb3", "utf8mb4");
  private static final Set<String> OTHER_CHARACTER_SETS =
      Set.of(
          """
          armscii8 ascii big5 binary cp1250 cp1251 cp1256 cp1257 cp850 cp852 cp866 cp932 dec8 \
          eucjpms euckr filename gb18030 gb2312 gbk geostd8 greek hebrew hp8 keybcs2 koi8r koi8u \
          latin1 latin2 latin5 latin7 macce macroman sjis swe7 tis620 ucs2 ujis utf16 utf16le \
          utf32"""
              .split(" "));

  private final boolean ansiQuotes = syntax.has(Setting.ANSI_QUOTES);
  private final boolean backslashEscapes = !syntax.has(Setting.NO_BACKSLASH_ESCAPES);
  private final int lastQuestionMark = sql.lastIndexOf('?');
  private boolean inExecutableComment;

  protected MariaDbScanner(String sql, Syntax syntax) {
    super(sql, syntax);
  }

  /** Stops at the marks around an executable comment, whose text is SQL. */
  @Override
  protected int skipBlank(int from) {
    int i = from;
    while (true) {
      char c = at(i);
      if (isAsciiSpace(c)) {
        i++;
      } else if (c == '#' || (c == '-' && at(i + 1) == '-' && endsDashes(i + 2))) {
        int end = after("\n", i);
        if (lineEnd(i) < end - 2 || (c == '-' && !isAsciiSpace(at(i + 2)))) {
          driversMayDiffer(i, "a line comment holds a control character");
        }
        i = end;
      } else if (c == '/' && at(i + 1) == '*' && executableMarkEnd(i) < 0) {
        if (at(i + 2) == '/') {
          driversMayDiffer(i, "a comment begins /*/");
        }
        i = commentEnd(i);
      } else {
        return i;
      }
    }
  }

  private boolean endsDashes(int offset) {
    return offset >= sql.length() || at(offset) <= ' ' || at(offset) == 0x7f;
  }

  private int after(String text, int from) {
    int found = sql.indexOf(text, from);
    return found < 0 ? sql.length() : found + text.length();
  }

  private int commentEnd(int open) {
    int close = sql.indexOf("*/", open + 2);
    return close < 0 ? unclosed() : close + 2;
  }

  private void driversMayDiffer(int offset, String where) {
    if (lastQuestionMark > offset) {
      doubt("the JDBC driver and the server may find different parameters, because " + where);
    }
  }

  @Override
  protected boolean isWordPart(char c) {
    return isLetter(c) || isDigit(c) || c == '$';
  }

  @Override
  protected void scan(char c) {
    char next = at(start + 1);
    boolean afterName = c == '.' ? touchesName(1, start) : touchesName(2, start - 1);
    if (opensString(start)) {
      string(Kind.STRING, start);
    } else if (c == '`' || c == '"' || (c == '[' && syntax.has(Setting.BRACKET_NAMES))) {
      quotedName(c);
    } else if (c == '?') {
      addParameter(start + 1, ++parameters);
    } else if (c == '@') {
      variable();
    } else if (afterName && at(start - 1) == '.' && isWordPart(c)) {
      add(Kind.WORD, wordEnd(start));
    } else if (atNumber(c) && !(c == '.' && afterName)) {
      numberOrWord();
    } else if (isWordPart(c)) {
      wordOrPrefixed(c, next);
    } else if (c == '/' && next == '*') {
      executableComment();
    } else if (c == '*' && next == '/' && inExecutableComment) {
      inExecutableComment = false;
      position = start + 2;
    } else {
      symbol(SYMBOLS);
    }
  }

  /** Whether the token so many places back is a name that ends at the given offset. */
  private boolean touchesName(int back, int offset) {
    if (tokens.size() < back) {
      return false;
    }
    Token token = tokens.get(tokens.size() - back);
    return token.end() == offset && token.isName();
  }

  /** One driver skips an executable comment and the other reads it, whatever the server does. */
  private void compareDrivers(int from) {
    String text = sql.substring(from, after("*/", from));
    boolean oddQuotes =
        "'\"`".chars().anyMatch(quote -> text.chars().filter(c -> c == quote).count() % 2 != 0);
    if (oddQuotes || Stream.of("?", "\\", "#", "--", "/*").anyMatch(text::contains)) {
      driversMayDiffer(from - 1, "of what an executable comment holds");
    }
  }

  /** The offset after the {@code /*!} or {@code /*M!} at {@code open}, or -1 if there is none. */
  protected int executableMarkEnd(int open) {
    if (at(open + 2) == '!') {
      return open + 3;
    }
    return sql.startsWith("M!", open + 2) ? open + 4 : -1;
  }

  /** Whether the server runs a comment that is meant for a version and those after it. */
  protected boolean runsComment(int version, boolean mariadbOnly) {
    // MariaDB parted from MySQL before 5.7, so it skips what is meant for later versions of that.
    return version <= syntax.serverVersion() && (mariadbOnly || version < 50700 || version > 99999);
  }

  private void executableComment() {
    int mark = executableMarkEnd(start);
    boolean mariadbOnly = mark == start + 4;
    int digits = Math.min(digitsEnd(mark, 10, false) - mark, 6);
    int version = digits < 5 ? 0 : Integer.parseInt(sql, mark, mark + digits, 10);
    if (!inExecutableComment) {
      compareDrivers(mark);
    }
    boolean unknownServer = syntax.serverVersion() == 0;
    if (inExecutableComment || (unknownServer && (mariadbOnly || version > 0))) {
      doubt("it is not known whether the server runs an executable comment");
    }
    if (unknownServer || runsComment(version, mariadbOnly)) {
      inExecutableComment = true;
      position = digits < 5 ? mark : mark + digits;
    } else {
      position = skippedCommentEnd(mark);
    }
  }

  /** An executable comment that the server skips may hold plain comments, one level deep. */
  private int skippedCommentEnd(int from) {
    int i = from;
    while (i < sql.length() && !sql.startsWith("*/", i)) {
      if (sql.startsWith("/*", i)) {
        driversMayDiffer(i, "comments are nested");
        i = commentEnd(i);
      } else {
        i++;
      }
    }
    return i < sql.length() ? i + 2 : unclosed();
  }

  private void quotedName(char open) {
    StringBuilder name = new StringBuilder();
    int end = quoted(start, open == '[' ? ']' : open, name);
    String misread = open == '[' ? "\\?'\"`#-/" : "\\";
    if (name.chars().anyMatch(c -> misread.indexOf(c) >= 0)) {
      driversMayDiffer(start, "the driver does not know how this name is quoted");
    }
    add(Kind.QUOTED_NAME, end, name.toString());
  }

  private void variable() {
    int end = at(start + 1) == '@' ? start + 2 : start + 1;
    if (opensString(end)) {
      end = stringPart(end, new StringBuilder());
    } else if (at(end) == '`' || at(end) == '"') {
      end = quoted(end, at(end), new StringBuilder());
    } else {
      while (isWordPart(at(end)) || at(end) == '.') {
        end++;
      }
    }
    add(Kind.VARIABLE, end);
  }

  /** A name may begin with digits, as {@code 2fa} does. */
  private void numberOrWord() {
    int word = wordEnd(start);
    boolean prefixed = sql.startsWith("0x", start) || sql.startsWith("0b", start);
    int end = decimalEnd(false);
    if (prefixed
        && word > start + 2
        && word == digitsEnd(start + 2, radixOf(at(start + 1)), false)) {
      add(Kind.BYTES, word);
    } else if (end == digitsEnd(start, 10, false) && word > end) {
      add(Kind.WORD, word);
    } else {
      add(Kind.NUMBER, end);
    }
  }

  private void wordOrPrefixed(char prefix, char next) {
    int end = wordEnd(start);
    if (next == '\'' && (prefix == 'n' || prefix == 'N')) {
      string(Kind.STRING, start + 1);
    } else if (next == '\'' && "bBxX".indexOf(prefix) >= 0) {
      add(Kind.BYTES, quoted(start + 1, '\'', new StringBuilder()));
    } else if (prefix != '_' || !introduced(end)) {
      add(Kind.WORD, end);
    }
  }

  /** Reads a string after a character set's name, such as {@code _utf8mb4'…'}, if one is here. */
  private boolean introduced(int wordEnd) {
    String characterSet = sql.substring(start + 1, wordEnd).toLowerCase(Locale.ROOT);
    boolean utf8 = UTF8.contains(characterSet);
    if (!utf8 && !OTHER_CHARACTER_SETS.contains(characterSet)) {
      return false;
    }
    int open = skipBlank(wordEnd);
    if (opensString(open)) {
      string(utf8 ? Kind.STRING : Kind.BYTES, open);
    } else if ("bBxX".indexOf(at(open)) >= 0 && at(open + 1) == '\'') {
      add(Kind.BYTES, quoted(open + 1, '\'', new StringBuilder()));
    } else if (sql.startsWith("0x", open) || sql.startsWith("0b", open)) {
      add(Kind.BYTES, wordEnd(open));
    } else {
      return false;
    }
    return true;
  }

  private boolean opensString(int offset) {
    return at(offset) == '\'' || (at(offset) == '"' && !ansiQuotes);
  }

  private void string(Kind kind, int open) {
    StringBuilder value = new StringBuilder();
    int end = stringPart(open, value);
    // After a typed literal, a second string is its alias.
    if (!follows(1, "DATE") && !follows(1, "TIME") && !follows(1, "TIMESTAMP")) {
      for (int next = skipBlank(end); opensString(next); next = skipBlank(end)) {
        end = stringPart(next, value);
      }
    }
    add(kind, end, value.toString());
  }

  private int stringPart(int open, StringBuilder value) {
    char quote = sql.charAt(open);
    int i = open + 1;
    while (i < sql.length()) {
      char c = sql.charAt(i++);
      if (c == '\\' && backslashEscapes && i < sql.length()) {
        unescape(sql.charAt(i++), value);
      } else if (c != quote) {
        value.append(c);
      } else if (at(i) == quote) {
        value.append(sql.charAt(i++));
      } else {
        return i;
      }
    }
    return unclosed();
  }

  private static void unescape(char c, StringBuilder value) {
    // The backslash stays before a wildcard, so that LIKE can see it.
    if (c == '%' || c == '_') {
      value.append('\\');
    }
    int control = "0bnrtZ".indexOf(c);
    value.append(control < 0 ? c : "\0\b\n\r\t\032".charAt(control));
  }
}
