package io.formlock.jdbc.plan.token;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the first words of CREATE, ALTER, DROP or RENAME say. */
public final class DdlHead {
  private static final Set<String> VERBS = Tokens.of("CREATE ALTER DROP RENAME");
  private static final Set<String> OBJECTS =
      Tokens.of(
          "TABLE TABLES VIEW INDEX FUNCTION PROCEDURE TRIGGER EVENT ALIAS PACKAGE RULE POLICY SYNONYM"
              + " SCHEMA DATABASE SEQUENCE STATISTICS PUBLICATION DOMAIN TYPE ROLE USER EXTENSION");

  private DdlHead() {}

  public static boolean isDefinition(Tokens statement) {
    return statement.isAny(0, VERBS);
  }

  /** The index of the word that says what is being defined. */
  public static int objectAt(Tokens statement) {
    int index = statement.find(1, OBJECTS);
    // MySQL's DEFINER = user.
    return statement.is(index - 1, "=") ? statement.find(index + 1, OBJECTS) : index;
  }

  /** The names of the relations that a definition makes, changes or drops. */
  public static List<String> defined(Tokens statement) {
    int object = objectAt(statement);
    List<String> names = new ArrayList<>();
    if (statement.isAny(object, Tokens.of("TABLE TABLES VIEW SYNONYM"))) {
      names.add(statement.name(statement.afterName(nameAt(statement, object)) - 1));
      for (int i = object; statement.has("RENAME") && i < statement.size(); i++) {
        if (statement.is(i, "TO")) {
          names.add(statement.name(statement.afterName(i + 1) - 1));
        }
      }
    }
    return names.stream().filter(name -> !name.isEmpty()).toList();
  }

  /** The index of the name of what is being defined. */
  public static int nameAt(Tokens statement, int object) {
    return statement.skip(
        statement.skip(statement.skip(object + 1, "IF", "NOT", "EXISTS"), "IF", "EXISTS"), "ONLY");
  }
}
