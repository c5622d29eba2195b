package io.formlock.generated;

import io.formlock.generated.Relation.Column;
import java.util.List;

/** Drafts values and conditions that a database can evaluate on ciphertext. */
final class Expressions {
  private final Generator generator;
  private final Dice dice;
  private final Flavor dialect;

  Expressions(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
    this.dialect = generator.dialect;
  }

  /** A value that a column of the kind can store. */
  String constant(Kind kind) {
    return generator.spelling.value(dice.pick(kind.values));
  }

  /** A value to search for, which need not be in the format. */
  String sought(Kind kind) {
    return kind.probes.isEmpty() || !dice.oneIn(4)
        ? constant(kind)
        : generator.spelling.value(dice.pick(kind.probes));
  }

  /** Any column, and more often a protected one. */
  Column column(Scope scope) {
    Column column = dice.pick(scope.references());
    return column.kind().isProtected ? column : dice.pick(scope.references());
  }

  /** A column of the kind, or else the given text. */
  String columnOr(Kind kind, Scope scope, String otherwise) {
    List<Column> columns = scope.references().stream().filter(c -> c.kind() == kind).toList();
    return columns.isEmpty() ? otherwise : dice.<Column>pick(columns).sql();
  }

  /** An expression of the column's kind that carries the column's value, among others. */
  String around(Column column, Scope scope, int depth) {
    Kind kind = column.kind();
    if (depth <= 0 || !dice.oneIn(3)) {
      return column.sql();
    }
    String inner = around(column, scope, depth - 1);
    String other = dice.oneIn(2) ? constant(kind) : columnOr(kind, scope, "NULL");
    return switch (dice.below(8)) {
      case 0, 1 ->
          (dialect == Flavor.POSTGRESQL ? "COALESCE" : dice.of("COALESCE", "IFNULL"))
              + "("
              + inner
              + ", "
              + other
              + ")";
      case 2 ->
          "CASE WHEN "
              + condition(scope, depth - 1)
              + " THEN "
              + inner
              + dice.of(" ELSE " + other, "")
              + " END";
      case 3 -> {
        Column tested = comparable(scope);
        yield "CASE "
            + tested.sql()
            + " WHEN "
            + sought(tested.kind())
            + " THEN "
            + other
            + " ELSE "
            + inner
            + " END";
      }
      case 4 -> generator.canCompare(kind) ? "NULLIF(" + inner + ", " + other + ")" : inner;
      case 5 -> kind.isText() ? harmlessCast(inner) : "(" + inner + ")";
      case 6 -> generator.queries.scalar(kind, scope, depth - 1);
      default -> kind == Kind.NUMBER ? "(" + inner + " + 1)" : "((" + inner + "))";
    };
  }

  private String harmlessCast(String operand) {
    return switch (dialect) {
      case H2 -> "CAST(" + operand + " AS VARCHAR)";
      case POSTGRESQL -> dice.of("(" + operand + ")::text", "CAST(" + operand + " AS VARCHAR)");
      case MYSQL -> "IF(TRUE, " + operand + ", NULL)";
    };
  }

  /** A column whose equality the database can judge, where there is one. */
  Column comparable(Scope scope) {
    Column column = column(scope);
    return generator.canCompare(column.kind()) ? column : new Column("1", Kind.ID);
  }

  String condition(Scope scope, int depth) {
    if (depth <= 0 || dice.oneIn(2)) {
      return generator.computed && dice.oneIn(2)
          ? generator.computations.condition(scope)
          : test(scope, depth);
    }
    boolean symbols = dialect == Flavor.MYSQL && dice.oneIn(4);
    String left = condition(scope, depth - 1);
    return switch (dice.below(6)) {
      case 0, 1 -> left + (symbols ? " && " : " AND ") + condition(scope, depth - 1);
      case 2 -> left + (symbols ? " || " : " OR ") + condition(scope, depth - 1);
      case 3 -> "(" + left + " OR " + condition(scope, depth - 1) + ")";
      case 4 -> "NOT (" + left + ")";
      default -> "(" + left + ") IS " + dice.of("TRUE", "NOT TRUE", "NULL");
    };
  }

  private String test(Scope scope, int depth) {
    Column column = comparable(scope);
    Kind kind = column.kind();
    String left = around(column, scope, depth);
    String right = dice.oneIn(3) ? columnOr(generator.orStray(kind), scope, "NULL") : sought(kind);
    String not = dice.of("", "", "NOT ");
    return switch (dice.below(depth > 0 ? 14 : 10)) {
      case 0, 1 -> left + dice.of(" = ", "=", " <> ", " != ") + right;
      case 2 -> right + " = " + left;
      case 3 ->
          left
              + " "
              + not
              + "IN ("
              + String.join(", ", dice.several(4, () -> sought(kind)))
              + dice.of("", "", ", NULL")
              + ")";
      case 4 -> column(scope).sql() + " IS " + not + "NULL";
      case 5 ->
          left + (dialect == Flavor.MYSQL ? " <=> " : " IS " + not + "DISTINCT FROM ") + right;
      case 6 -> rowTest(column, comparable(scope));
      case 7 ->
          kind == Kind.EMAIL
              ? dice.of("LOWER(%s) = LOWER(%s)", "UPPER(%s) = UPPER(%s)", "LOWER(%s) = %s")
                  .formatted(left, sought(kind))
              : left + " = " + right;
      case 8 ->
          dialect == Flavor.MYSQL
              ? not + left + " = " + right
              : left + " = ANY (ARRAY[" + sought(kind) + ", " + sought(kind) + "])";
      case 9 -> openTest(scope);
      case 10, 11 ->
          left
              + " "
              + dice.of("IN", "NOT IN", "= ANY", "<> ALL")
              + " ("
              + generator.queries.query(List.of(kind), scope, depth - 1).sql()
              + ")";
      default -> not + "EXISTS (" + generator.queries.query(null, scope, depth - 1).sql() + ")";
    };
  }

  private String rowTest(Column a, Column b) {
    String row = "(" + a.sql() + ", " + b.sql() + ")";
    List<String> others =
        dice.several(3, () -> "(" + sought(a.kind()) + ", " + sought(b.kind()) + ")");
    return others.size() == 1
        ? row + " = " + others.get(0)
        : row + " IN (" + String.join(", ", others) + ")";
  }

  /** Vendor syntax on unprotected columns, which must never get in the way. */
  private String openTest(Scope scope) {
    String text = columnOr(Kind.OPEN_TEXT, scope, "'x'");
    String number = columnOr(Kind.ID, scope, "3");
    String vendor =
        switch (dialect) {
          case H2 ->
              dice.of(
                  text + " REGEXP '^l'",
                  text + " IS NOT JSON",
                  "DATEADD(DAY, " + number + ", DATE '2020-01-01') > DATE '2020-01-03'");
          case POSTGRESQL ->
              dice.of(
                  text + " ~* '^l'",
                  number + " OPERATOR(pg_catalog.>) 2",
                  "(ARRAY[" + number + "])[1] # 1 > 2",
                  text + " IS NFC NORMALIZED");
          case MYSQL ->
              dice.of(
                  text + " SOUNDS LIKE 'leeds'",
                  number + " DIV 2 = 0--1",
                  "BINARY " + text + " RLIKE '^l'");
        };
    return dice.of(vendor, text + " LIKE '%e%'", number + " BETWEEN 2 AND " + constant(Kind.ID));
  }
}
