package io.formlock.jdbc.plan.ddl;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.NamedTable;
import io.formlock.jdbc.plan.token.Tokens;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The actions of ALTER TABLE. Whatever could lose, expose or misread a ciphertext is refused. */
final class AlterTable {
  private static final Set<String> MOVES_ROWS = Tokens.of("ATTACH DETACH INHERIT EXCHANGE IMPORT");
  private static final Set<String> HARMLESS =
      Tokens.of("DROP VALIDATE OWNER ORDER ENABLE DISABLE CLUSTER REPLICA");
  private static final Set<String> NOT_A_COLUMN = Tokens.of("CONSTRAINT INDEX KEY");
  private static final Set<String> HARMLESS_SETTINGS =
      Tokens.of("NOT NULL STATISTICS STORAGE COMPRESSION VISIBLE INVISIBLE (");
  private static final String COPY_INSTEAD =
      "List the new name under the same field, copy the values there with INSERT or UPDATE, then drop the old one.";

  private final NamedTable table;
  private final LexedSql script;
  private final TableElements elements;

  AlterTable(NamedTable table, LexedSql script) {
    this.table = table;
    this.script = script;
    this.elements = new TableElements(table, script);
  }

  void check(Tokens actions) throws SQLException {
    if (table.isView() && actions.has("DEFAULT") && !actions.has("DROP")) {
      throw Errors.refused(
          "the view "
              + table.name()
              + " may show encrypted columns, and a default would be stored in the clear",
          "Supply the value from the application.");
    }
    // MariaDB's WAIT n and NOWAIT.
    for (Tokens action :
        actions.from(actions.is(0, "WAIT") ? 2 : actions.skip(0, "NOWAIT")).items()) {
      action(action);
    }
  }

  void renameTo(List<String> name) throws SQLException {
    if (table.isProtected()) {
      throw table.refusal(
          table.anyColumn(),
          "renaming its table would part it from its record in the ledger",
          COPY_INSTEAD);
    }
    NamedTable taken = NamedTable.named(name, script);
    if (taken.isProtected() && taken.relation() != null) {
      throw taken.refusal(
          taken.anyColumn(), "a table of plaintext would take its table's name", COPY_INSTEAD);
    }
  }

  private void action(Tokens action) throws SQLException {
    int subject =
        action.skip(action.skip(action.skip(1, "COLUMN"), "IF", "NOT", "EXISTS"), "IF", "EXISTS");
    Tokens rest = action.from(subject + 1);
    switch (action.at(0)) {
      case "ADD" -> {
        for (Tokens element :
            action.is(subject, "(")
                ? action.inside(subject).items()
                : List.of(action.from(subject))) {
          elements.element(element);
        }
      }
      case "RENAME" -> rename(action, subject);
      case "ALTER" -> alterColumn(action.name(subject), rest);
      case "MODIFY" -> {
        for (Tokens column :
            action.is(subject, "(")
                ? action.inside(subject).items()
                : List.of(action.from(subject))) {
          redefine(column.name(0), column.from(1));
        }
      }
      case "CHANGE" -> {
        renameColumn(action.name(subject), rest.name(0));
        redefine(rest.name(0), rest.from(1));
      }
      case "PARTITION" -> elements.options(action);
      default -> other(action);
    }
  }

  private void other(Tokens action) throws SQLException {
    if (action.is(0, "CONVERT", "TO")) {
      for (String column : table.fields().keySet()) {
        new TypeChange(table, column, script.semantics()).checkText(action);
      }
    } else if (action.isAny(action.skip(0, "NO"), MOVES_ROWS)
        || action.is(0, "CONVERT")
        || action.is(0, "SET", "SCHEMA")) {
      List<NamedTable> involved = new ArrayList<>(List.of(table));
      for (int i = 1; i < action.size(); i++) {
        if (action.isName(i) && !action.is(0, "SET")) {
          involved.add(NamedTable.named(action.dottedName(i), script));
        }
      }
      for (NamedTable each : involved) {
        if (each.isProtected()) {
          throw each.refusal(
              each.anyColumn(),
              action.at(0)
                  + " "
                  + action.at(1)
                  + " would move rows into or out of its protection unchanged",
              "Create the table where it belongs, and move the rows with INSERT and DELETE.");
        }
      }
    } else if (!action.isAny(0, HARMLESS)) {
      elements.expression(action, "this change to its table");
    }
  }

  private void rename(Tokens action, int subject) throws SQLException {
    if (action.is(subject + 1, "TO") && !action.isAny(1, NOT_A_COLUMN)) {
      renameColumn(action.name(subject), action.name(subject + 2));
    } else if (!action.isAny(1, NOT_A_COLUMN)) {
      renameTo(action.dottedName(action.skip(action.skip(1, "TO"), "AS")));
    }
  }

  /** A column may take a protected name that is free: the ledger then asks for its migration. */
  private void renameColumn(String from, String to) throws SQLException {
    if (from.equalsIgnoreCase(to)) {
      return;
    } else if (table.field(from) != null) {
      throw table.refusal(
          from, "renaming it would leave its ciphertext in a column that is not", COPY_INSTEAD);
    } else if (table.field(to) != null && table.column(to).isPresent()) {
      throw table.refusal(to, "a column of plaintext would take its name", COPY_INSTEAD);
    }
  }

  private void alterColumn(String column, Tokens change) throws SQLException {
    if (change.is(0, "RENAME", "TO")) {
      renameColumn(column, change.name(2));
    } else if (change.is(0, "SET") && !change.is(1, "DATA")) {
      if (!change.isAny(1, HARMLESS_SETTINGS)) {
        if (table.field(column) != null) {
          elements.requireNoValueOfItsOwn(column, change.from(1));
        }
        elements.expression(change, "a default or a generated column");
      }
    } else if (!change.isAny(0, Tokens.of("DROP RESET SELECTIVITY NOT NULL"))) {
      redefine(column, change.from(change.skip(change.skip(0, "SET", "DATA"), "TYPE")));
    }
  }

  private void redefine(String column, Tokens definition) throws SQLException {
    int using = definition.findOutside(0, Set.of("USING"));
    Tokens declared = definition.slice(0, using);
    elements.column(column, declared);
    if (table.field(column) == null) {
      elements.expression(definition.from(using), "USING");
      return;
    }
    TypeChange retyping = new TypeChange(table, column, script.semantics());
    retyping.check(declared);
    if (using < definition.size()) {
      retyping.checkConversion(definition.from(using + 1));
    }
  }
}
