package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a file keeps a delimiter or a line break within a cell. */
public enum Escapes {
  /** By quotes around the cell, as in CSV. A backslash is an ordinary character. */
  NONE("", ""),
  /** By a backslash, as in the text format of PostgreSQL's COPY. */
  POSTGRESQL("bfnrtv", "\b\f\n\r\t\013"),
  /** By a backslash, as in SELECT INTO OUTFILE of MariaDB and MySQL, with no ENCLOSED BY. */
  MARIADB("0bnrtZ", "\0\b\n\r\t\032");

  private static final Pattern PAIR = Pattern.compile("(?s)\\\\(.?)");
  private static final Pattern PAIR_OR_BYTE =
      Pattern.compile("(?s)\\\\([0-7]{1,3}|x\\p{XDigit}{1,2}|.?)");

  private final String letters;
  private final String characters;

  Escapes(String letters, String characters) {
    this.letters = letters;
    this.characters = characters;
  }

  /** A cell's value. NULL is empty, since both are left as they are. */
  String read(String cell) {
    if (cell.indexOf('\\') < 0) {
      return cell;
    }
    return cell.equals("\\N")
        ? ""
        : (this == POSTGRESQL ? PAIR_OR_BYTE : PAIR).matcher(cell).replaceAll(this::meaning);
  }

  private String meaning(MatchResult escape) {
    String code = escape.group(1);
    if (code.isEmpty()) {
      throw new InvalidValueException("the file ends within a backslash escape");
    }
    if (this == POSTGRESQL && code.matches("[0-7]+|x.+")) {
      int value = code.startsWith("x") ? Integer.decode("0" + code) : Integer.parseInt(code, 8);
      if (value > Byte.MAX_VALUE) {
        throw new InvalidValueException(
            "an octal or hexadecimal escape is beyond ASCII; write the character itself");
      }
      return Matcher.quoteReplacement(Character.toString(value));
    }
    int known = letters.indexOf(code);
    return Matcher.quoteReplacement(known < 0 ? code : characters.substring(known, known + 1));
  }

  /** A value as the database itself would write it. */
  String write(String value, char delimiter) {
    StringBuilder cell = new StringBuilder();
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      int known = this == POSTGRESQL || c == 0 ? characters.indexOf(c) : -1;
      if (known >= 0 || c == '\\' || c == '\n' || c == delimiter) {
        cell.append('\\');
      }
      cell.append(known < 0 ? c : letters.charAt(known));
    }
    return cell.toString();
  }
}
