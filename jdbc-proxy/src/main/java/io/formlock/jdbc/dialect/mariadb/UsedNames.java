package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * The tables and functions that a view or routine of MariaDB or MySQL needs, by where their names
 * stand. The catalog cannot be asked, since it may be hiding them.
 *
 * @param owner the view or routine, in whose database an unqualified name is sought
 */
record UsedNames(RelationName owner, List<Token> tokens) {
  private static final Set<String> MODIFIERS =
      Set.of("INTO", "IGNORE", "LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "(");
  private static final Set<String> ENDS_TABLES =
      Set.of(
          "SELECT",
          "WITH",
          "VALUES",
          "WHERE",
          "SET",
          "GROUP",
          "HAVING",
          "ORDER",
          "LIMIT",
          "WINDOW",
          "RETURNING",
          "INTO",
          "FOR",
          "DUAL",
          "DUPLICATE",
          "JSON_TABLE",
          "LATERAL",
          ";");
  private static final Set<String> BEFORE_UPDATE_CLAUSE = Set.of("FOR", "KEY");

  /** Where the reading stands within one pair of parentheses. */
  private enum Clause {
    /** Not in a query, so FROM belongs to a function such as TRIM. */
    OUTSIDE,
    QUERY,
    TABLES
  }

  List<RelationName> tables() {
    List<RelationName> tables = new ArrayList<>();
    Deque<Clause> outer = new ArrayDeque<>();
    Clause clause = Clause.OUTSIDE;
    boolean expected = false;
    for (int i = 0; i < tokens.size(); i++) {
      boolean modifier = expected && isAny(i, MODIFIERS);
      if (expected && !modifier && tokens.get(i).isName() && !isAny(i, ENDS_TABLES)) {
        tables.add(nameAt(i));
      }
      boolean opensTables =
          (is(i, "FROM") && clause != Clause.OUTSIDE)
              || (is(i, "UPDATE") && !isAny(i - 1, BEFORE_UPDATE_CLAUSE));
      if (is(i, "(")) {
        outer.push(clause);
        clause = expected ? Clause.TABLES : Clause.OUTSIDE;
      } else if (is(i, ")") && !outer.isEmpty()) {
        clause = outer.pop();
      } else if (opensTables) {
        clause = Clause.TABLES;
      } else if (is(i, ";")) {
        clause = Clause.OUTSIDE;
      } else if (is(i, "SELECT") || is(i, "DELETE")) {
        clause = Clause.QUERY;
      } else if (clause == Clause.TABLES && isAny(i, ENDS_TABLES)) {
        clause = Clause.QUERY;
      }
      expected =
          modifier
              || opensTables
              || is(i, "JOIN")
              || (clause == Clause.TABLES && (is(i, ",") || is(i, "STRAIGHT_JOIN")))
              || ((is(i, "INSERT") || is(i, "REPLACE")) && !is(i + 1, "("));
    }
    return tables.stream().distinct().filter(table -> !isDefinedHere(table.name())).toList();
  }

  /** In the server's text of a view, only the names of stored functions are quoted. */
  List<RelationName> quotedCalls() {
    List<RelationName> calls = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).kind() == Token.Kind.QUOTED_NAME
          && is(i + 1, "(")
          && !is(i - 1, ")")
          && !isDefinedHere(tokens.get(i).value())) {
        calls.add(nameAt(is(i - 1, ".") ? i - 2 : i));
      }
    }
    return calls;
  }

  /** By WITH, or as a temporary table. */
  private boolean isDefinedHere(String name) {
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).isName() && tokens.get(i).value().equals(name)) {
        int next = i + 1;
        if (is(next, "(")) {
          do {
            next++;
          } while (next < tokens.size() && !is(next - 1, ")"));
        }
        if ((is(next, "AS") && is(next + 1, "("))
            || is(i - 2, "TEMPORARY")
            || (is(i - 1, "EXISTS") && is(i - 5, "TEMPORARY"))) {
          return true;
        }
      }
    }
    return false;
  }

  private RelationName nameAt(int index) {
    String first = tokens.get(index).value();
    return is(index + 1, ".") && index + 2 < tokens.size()
        ? new RelationName(first, tokens.get(index + 2).value())
        : new RelationName(owner.schema(), first);
  }

  private boolean is(int index, String word) {
    return index >= 0 && index < tokens.size() && tokens.get(index).is(word);
  }

  private boolean isAny(int index, Set<String> words) {
    return words.stream().anyMatch(word -> is(index, word));
  }
}
