package io.formlock.jdbc.plan.ddl;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.NamedTable;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The column definitions, constraints and index keys of one table. */
final class TableElements {
  private static final Set<String> KEYS = Tokens.of("PRIMARY UNIQUE KEY INDEX FULLTEXT SPATIAL");
  private static final Set<String> CONSTRAINTS = Tokens.of("PRIMARY UNIQUE FOREIGN CHECK EXCLUDE");
  private static final Set<String> MAKES_VALUES =
      Tokens.of("GENERATED AS IDENTITY AUTO_INCREMENT SERIAL BIGSERIAL SMALLSERIAL ENUM");
  private static final Set<String> REFERENTIAL_ACTIONS = Tokens.of("CASCADE RESTRICT NO SET");
  private static final Set<String> FOLDS = Tokens.of("LOWER UPPER");
  private static final Set<String> LENGTHS = Tokens.of("CHAR_LENGTH CHARACTER_LENGTH");
  private static final Set<String> COUNTS_NULLS = Tokens.of("NUM_NULLS NUM_NONNULLS");
  private static final Set<String> BY_EQUALITY = Tokens.of("HASH KEY LINEAR");
  private static final Set<String> BEFORE_OTHER_NAME =
      Tokens.of("CONSTRAINT AFTER BEFORE REFERENCES COLLATE ::");

  private final NamedTable table;
  private final LexedSql script;

  TableElements(NamedTable table, LexedSql script) {
    this.table = table;
    this.script = script;
  }

  /** A column's definition or a table's constraint. */
  void element(Tokens element) throws SQLException {
    Tokens body = element.from(element.is(0, "CONSTRAINT") ? element.find(1, CONSTRAINTS) : 0);
    int open = body.find(0, Set.of("("));
    if (body.is(0, "FOREIGN")) {
      references(firstNames(body.inside(open)), body);
    } else if (body.isAny(0, KEYS) && !isColumnNamedLikeKey(body)) {
      keys(body.inside(open), body.is(0, "PRIMARY") || body.is(0, "UNIQUE"));
    } else if (body.isAny(0, CONSTRAINTS)) {
      expression(body, "a " + body.at(0) + " constraint");
    } else if (!body.is(0, "LIKE")) {
      column(body.name(0), body.from(1));
    }
  }

  /** What follows a column's name in its definition. */
  void column(String name, Tokens definition) throws SQLException {
    int references = definition.findOutside(0, Set.of("REFERENCES"));
    Tokens own = definition;
    if (references < definition.size()) {
      references(List.of(name), definition);
      int end = definition.afterName(references + 1);
      List<Token> rest = new ArrayList<>(definition.slice(0, references).tokens());
      rest.addAll(
          definition.from(definition.is(end, "(") ? definition.closing(end) + 1 : end).tokens());
      own = new Tokens(rest);
    }
    if (table.field(name) != null) {
      requireNoValueOfItsOwn(name, own);
      if (own.has("UNIQUE") || own.has("PRIMARY")) {
        requireDeterministic(name);
      }
    }
    // The first word is the type, which can share its name with a column.
    expression(own.from(1), "a CHECK, a default or a generated column");
  }

  /** The keys of an index or a constraint. */
  void keys(Tokens keys, boolean unique) throws SQLException {
    for (Tokens item : keys.items()) {
      Tokens key = item.is(0, "(") && item.closing(0) == item.size() - 1 ? item.inside(0) : item;
      Tokens argument = key.inside(1);
      // A dump spells lower(email) as lower((email)::text).
      boolean dumped =
          argument.size() == 5 && argument.is(0, "(") && argument.is(2, ")", "::", "TEXT");
      boolean folded =
          key.isAny(0, FOLDS)
              && (argument.size() == 1
                  || dumped
                  || (argument.size() == 3 && argument.is(1, "::", "TEXT")));
      String column = folded ? argument.name(dumped ? 1 : 0) : key.name(0);
      FieldDefinition field = table.field(column);
      boolean partOfValue = !folded && key.is(1, "(");
      boolean whole =
          field != null
              && !partOfValue
              && (!folded || field.format().traits().caseTransparent())
              && key.from(folded ? key.closing(1) : 0).tokens().stream()
                  .noneMatch(TableElements::isOperator);
      if (whole && unique) {
        requireDeterministic(column);
      } else if (!whole
          && (unique
              || key.tokens().stream().anyMatch(token -> token.kind() == Token.Kind.STRING))) {
        // An index that is not unique changes no answer, so only its literals matter.
        expression(key, "an index on part of it or on an expression");
      }
    }
  }

  /** What follows a table's elements, of which only partitioning reads values. */
  void options(Tokens options) throws SQLException {
    for (int i = 0; i < options.size(); i++) {
      if (options.is(i, "PARTITION", "BY") || options.is(i, "SUBPARTITION", "BY")) {
        Tokens keys = options.inside(options.find(i, Set.of("(")));
        if (options.isAny(i + 2, BY_EQUALITY)) {
          keys(keys, true);
        } else {
          expression(keys, "partitioning by range or list");
        }
      }
    }
  }

  /** Refuses an expression that the database would work out on a protected column's ciphertext. */
  void expression(Tokens words, String construct) throws SQLException {
    for (int i = 0; i < words.size(); i++) {
      FieldDefinition field = table.field(words.name(i));
      if (field != null
          && !words.isAny(i - 1, BEFORE_OTHER_NAME)
          && !isRightOnCiphertext(words, i, field)) {
        throw table.refusal(
            words.name(i),
            construct + " would see only its ciphertext",
            "Leave it out and do that in the application. The field's format already checks each value.");
      }
    }
  }

  private static boolean isRightOnCiphertext(Tokens words, int column, FieldDefinition field) {
    boolean emptyTest =
        words.isAny(column + 1, Tokens.of("= <> !="))
            && words.is(column + 2, Token.Kind.STRING)
            && words.get(column + 2).value().isEmpty();
    boolean length =
        words.isAny(column - 2, LENGTHS)
            && words.is(column + 1, ")")
            && field.format().traits().keepsLength();
    int open = column - 1;
    while (words.is(open, ",") && words.isName(open - 1)) {
      open -= 2;
    }
    if (words.is(open, "(")
        && words.isAny(open - 1, COUNTS_NULLS)
        && words.isAny(column + 1, Tokens.of(", )"))) {
      return true;
    }
    boolean standsAlone = words.isAny(column - 1, Tokens.of("( AND OR NOT WHERE WHEN"));
    return standsAlone
        && (words.is(column + 1, "IS", "NULL")
            || words.is(column + 1, "IS", "NOT", "NULL")
            || emptyTest
            || length);
  }

  /**
   * Refuses a default, an identity or a generated value, which the database would store in the
   * clear.
   */
  void requireNoValueOfItsOwn(String column, Tokens definition) throws SQLException {
    for (int i = 0; i < definition.size(); i++) {
      boolean empty =
          definition.is(i + 1, Token.Kind.STRING) && definition.get(i + 1).value().isEmpty();
      boolean hasDefault =
          definition.is(i, "DEFAULT")
              && !definition.is(i - 1, "SET")
              && !definition.is(i + 1, "NULL")
              && !empty;
      boolean onUpdate =
          definition.is(i, "ON", "UPDATE") && !definition.isAny(i + 2, REFERENTIAL_ACTIONS);
      if (hasDefault || onUpdate || definition.isAny(i, MAKES_VALUES)) {
        throw table.refusal(
            column,
            (onUpdate ? "ON UPDATE" : definition.at(i)) + " would give it values that are not",
            "Leave that out, and supply the value from the application.");
      }
    }
  }

  private void requireDeterministic(String column) throws SQLException {
    FieldDefinition field = table.field(column);
    if (field != null && !field.format().traits().deterministic()) {
      throw table.refusal(
          column,
          "its field is randomized, so a key would not notice equal values",
          "Use a deterministic field for a key.");
    }
  }

  /**
   * A foreign key compares ciphertexts, so each pair of columns must share a field or have none.
   */
  private void references(List<String> columns, Tokens element) throws SQLException {
    int at = element.findOutside(0, Set.of("REFERENCES")) + 1;
    NamedTable parent = NamedTable.named(element.dottedName(at), script);
    List<String> keys = firstNames(element.inside(element.afterName(at)));
    Relation relation = parent.relation();
    if (keys.isEmpty() && relation != null) {
      keys = relation.primaryKey();
    }
    for (int i = 0; i < columns.size(); i++) {
      FieldDefinition own = table.field(columns.get(i));
      FieldDefinition other = i < keys.size() ? parent.field(keys.get(i)) : null;
      String wayOut =
          "List both columns under one field in the policy, and name the referenced column.";
      if (own != null && (other == null || !other.name().equals(own.name()))) {
        throw table.refusal(
            columns.get(i), "its foreign key refers to a column outside its field", wayOut);
      } else if (own == null && other != null) {
        throw parent.refusal(
            keys.get(i), "a foreign key refers to it from an unprotected column", wayOut);
      }
      requireDeterministic(columns.get(i));
    }
  }

  private boolean isColumnNamedLikeKey(Tokens element) {
    return !script.has(Behavior.INDEXES_AMONG_COLUMNS) && !element.isAny(0, CONSTRAINTS);
  }

  private static boolean isOperator(Token token) {
    return token.kind() == Token.Kind.SYMBOL && !token.is("(") && !token.is(")") && !token.is(".");
  }

  private static List<String> firstNames(Tokens list) {
    return list.items().stream().map(item -> item.name(0)).toList();
  }
}
