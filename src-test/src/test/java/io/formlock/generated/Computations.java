package io.formlock.generated;

import io.formlock.generated.Relation.Column;
import java.util.List;

/** Drafts values and conditions that need plaintext. */
final class Computations {
  private static final List<String> PATTERNS =
      List.of(
          "Ada%",
          "%@EXAMPLE.com",
          "%example.org",
          "%-1001",
          "_1%",
          "%4444",
          "4111%",
          "%11111",
          "%e%",
          "AB%",
          "%",
          "%!_7%",
          "j_s%",
          "%😀%",
          "%😁",
          "_田",
          "%Ü%",
          "%ss");

  private final Generator generator;
  private final Dice dice;

  Computations(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
  }

  String condition(Scope scope) {
    Expressions expressions = generator.expressions;
    Column column = expressions.column(scope);
    Kind kind = column.kind();
    String value = column.sql();
    String not = dice.of("", "", "NOT ");
    String like = generator.dialect == Flavor.MYSQL ? "LIKE " : dice.of("LIKE ", "LIKE ", "ILIKE ");
    String pattern = generator.spelling.value(dice.pick(PATTERNS));
    return switch (dice.below(kind.isText() ? 13 : 7)) {
      case 0 -> value + dice.of(" < ", " <= ", " > ", " >= ") + expressions.sought(kind);
      case 1 ->
          value
              + " "
              + not
              + "BETWEEN "
              + expressions.constant(kind)
              + " AND "
              + expressions.constant(kind);
      case 2 -> value + " < " + expressions.columnOr(kind, scope, value);
      case 3 -> number(column) + dice.of(" > 9", " = 2", " <= 1984");
      case 4 -> "COALESCE(" + number(column) + ", 0) " + not + "IN (0, 2, 9, 11)";
      case 5 -> {
        Column other = expressions.column(scope);
        String operator = dice.of(" < ", " >= ", " <> ");
        yield kind == Kind.BORN
                || other.kind() == Kind.BORN
                || kind.isText()
                || other.kind().isText()
            ? number(column) + operator + number(other)
            : value + operator + other.sql();
      }
      case 6 ->
          "("
              + value
              + " > "
              + expressions.constant(kind)
              + ") IS "
              + not
              + dice.of("TRUE", "FALSE", "NULL");
      case 7, 8 -> value + " " + not + like + pattern + dice.of("", " ESCAPE '!'");
      case 9 -> text(column) + " " + like + pattern;
      case 10 ->
          text(column)
              + dice.of(" = ", " < ", " <> ")
              + expressions.columnOr(Kind.OPEN_TEXT, scope, "'M'");
      case 11 -> "RIGHT(" + value + ", 4) = " + dice.of("'1001'", "'4444'", "'.org'");
      default -> value + " = " + expressions.columnOr(Kind.OPEN_TEXT, scope, value);
    };
  }

  /** A function of the column, for a select list. */
  String function(Column column) {
    return column.kind().isText() && !dice.oneIn(4) ? text(column) : number(column);
  }

  private String text(Column column) {
    String concatenation = generator.dialect == Flavor.MYSQL ? "CONCAT('<', %s)" : "'<' || %s";
    return dice.of(
            "UPPER(%s)",
            "LOWER(%s)",
            "LEFT(%s, 3)",
            "SUBSTRING(%s FROM 2 FOR 5)",
            "TRIM(%s)",
            "REPLACE(%s, '1', '*')",
            "REPLACE(%s, 'ü', 'ue')",
            "CONCAT(%s, '>')",
            "COALESCE(%s, '(none)')",
            concatenation,
            "RIGHT(%s, 4)",
            "LPAD(%s, 14, '*')",
            "NULLIF(%s, 'Li')",
            "CASE WHEN %s < 'B' THEN 'early' ELSE 'late' END")
        .formatted(dice.oneIn(4) ? text(column) : column.sql());
  }

  private String number(Column column) {
    String form =
        column.kind().isText()
            ? dice.of(
                "CHAR_LENGTH(%s)",
                "POSITION('1' IN %s)", "POSITION('u' IN %s)", "POSITION('😁' IN %s)")
            : column.kind() == Kind.BORN
                ? "EXTRACT(" + dice.of("YEAR", "MONTH", "DAY") + " FROM %s)"
                : dice.of("%s + 1", "ABS(%s)", "MOD(%s, 5)", "%s * 2", "GREATEST(%s, 8)");
    return form.formatted(column.sql());
  }

  String aggregate(Column column) {
    boolean number = !column.kind().isText() && column.kind() != Kind.BORN;
    if (dice.oneIn(4)) {
      return dice.of("SUM(%s)", "AVG(%s)", "COUNT(DISTINCT %s)").formatted(number(column));
    }
    return (number ? dice.of("MIN", "MAX", "SUM", "AVG") : dice.of("MIN", "MAX"))
        + "("
        + column.sql()
        + ")";
  }
}
