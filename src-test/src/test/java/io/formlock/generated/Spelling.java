package io.formlock.generated;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a drafted statement in one of the ways that its dialect allows. A draft marks its names
 * and values, and has a space wherever a comment may go.
 */
final class Spelling {
  private static final Pattern PART = Pattern.compile("⟦(\\w+)⟧|‹(\\w+)›|«(\\d+)»| |[A-Z_]+");

  private final Dice dice;
  private final Flavor dialect;
  private final List<Object> values = new ArrayList<>();
  private final List<Object> parameters = new ArrayList<>();
  private final boolean odd;
  private final boolean prepared;
  private final boolean lowerCase;

  Spelling(Dice dice, Flavor dialect) {
    this.dice = dice;
    this.dialect = dialect;
    this.odd = dice.oneIn(3);
    this.prepared = !dice.oneIn(3);
    this.lowerCase = dice.oneIn(3);
  }

  /** Marks the name of a table or of its alias, whose letter case matters to MariaDB. */
  static String table(String name) {
    return "⟦" + name + "⟧";
  }

  static String column(String name) {
    return "‹" + name + "›";
  }

  /** Marks a value that becomes a literal or a parameter. */
  String value(Object value) {
    values.add(value);
    return "«" + (values.size() - 1) + "»";
  }

  Generated write(String draft, boolean ordered, String written) {
    String sql =
        PART.matcher(draft)
            .replaceAll(
                part ->
                    Matcher.quoteReplacement(
                        part.group(1) != null
                            ? name(part.group(1), dialect != Flavor.MYSQL)
                            : part.group(2) != null
                                ? name(part.group(2), true)
                                : part.group(3) != null
                                    ? literalOrParameter(
                                        values.get(Integer.parseInt(part.group(3))))
                                    : part.group().equals(" ")
                                        ? gap()
                                        : lowerCase
                                            ? part.group().toLowerCase(Locale.ROOT)
                                            : part.group()));
    return new Generated(sql, parameters, ordered, written);
  }

  private String name(String name, boolean anyCase) {
    String upper = name.toUpperCase(Locale.ROOT);
    return switch (odd ? dice.below(4) : -1) {
      case 0 -> anyCase ? upper : name;
      case 1 ->
          switch (dialect) {
            case H2 -> dice.of('"' + upper + '"', '`' + name + '`');
            case POSTGRESQL -> dice.of("", "", "U&") + '"' + name + '"';
            case MYSQL -> '`' + name + '`';
          };
      default -> name;
    };
  }

  private String gap() {
    if (!odd || !dice.oneIn(5)) {
      return " ";
    }
    String own =
        switch (dialect) {
          case H2 -> dice.of(" // it's ?\n", " /* /* ' */ ? */ ");
          case POSTGRESQL -> dice.of(" --' ?\r", " /* /* ' */ ? */ ");
          case MYSQL -> dice.of(" # it's ?\n", " /* /* ' ? */ ", " /*!*/ ");
        };
    return dice.of("\n", "\t", "\r\n  ", " /**/", " /* 😀 ssn = ? */ ", " -- \"? ;\n", own);
  }

  private String literalOrParameter(Object value) {
    if (prepared && dice.oneIn(2)) {
      parameters.add(value);
      return "?";
    } else if (value instanceof LocalDate) {
      return dice.of("DATE '%s'", "DATE '%s'", "{d '%s'}").formatted(value);
    }
    return value instanceof String text ? string(text) : value.toString();
  }

  private String string(String text) {
    String standard = "'" + text.replace("'", "''") + "'";
    String escaped = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    if (!odd) {
      return dialect == Flavor.MYSQL ? escaped : standard;
    }
    String unicode = "U&" + standard.replace("\\", "\\\\").replace("a", "\\0061");
    return switch (dialect) {
      case H2 -> dice.of(standard, "N" + standard, "$$" + text + "$$", unicode, "'' " + standard);
      case POSTGRESQL ->
          dice.of(standard, "E" + escaped, "$q$" + text + "$q$", unicode, "''\n" + standard);
      case MYSQL ->
          dice.of(
              escaped,
              '"' + escaped.substring(1, escaped.length() - 1) + '"',
              "_utf8mb4" + escaped,
              "'' " + escaped);
    };
  }
}
