package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells from its tokens alone whether a statement could reach a protected table. */
public final class ReachFilter {
  /** These name no relation, and a catalog query before one could change what it means. */
  private static final Set<String> ABOUT_THE_SESSION =
      Tokens.of(
          "START COMMIT ROLLBACK SAVEPOINT RELEASE END ABORT XA USE SHOW RESET DISCARD FETCH MOVE"
              + " CLOSE DEALLOCATE UNLOCK LISTEN UNLISTEN NOTIFY BEGIN GET KILL");

  private static final Set<String> ABOUT_THE_LAST_STATEMENT =
      Tokens.of("FOUND_ROWS ROW_COUNT LAST_INSERT_ID SET_CONFIG");
  private static final Set<String> OPENS_TABLE_LIST = Tokens.of("SELECT UPDATE DELETE");
  private static final Set<String> BEFORE_TABLE =
      Tokens.of("JOIN STRAIGHT_JOIN INTO UPDATE TABLE INSERT REPLACE USING COPY");
  private static final Set<String> BEFORE_TABLE_TOO =
      Tokens.of("( ONLY IGNORE LOW_PRIORITY HIGH_PRIORITY DELAYED");
  private static final Set<String> ENDS_TABLE_LIST =
      Tokens.of(
          "WHERE SET GROUP HAVING ORDER LIMIT WINDOW RETURNING FOR SELECT VALUES CONFLICT DUPLICATE");
  private static final Set<String> NOT_A_TABLE =
      Tokens.of("SELECT WITH VALUES SET INTO LATERAL TABLE DUAL FINAL OLD NEW IF OUTFILE DUMPFILE");

  /** UPDATE names no table after these. */
  private static final Set<String> BEFORE_UPDATE_CLAUSE = Tokens.of("FOR KEY DO THEN ON OR");

  private static final Set<String> USUAL_SYMBOLS =
      Set.of(
          "( ) [ ] { } , . ; : :: := => = <> != < > <= >= <=> + - * / % || && | & ^ ~ ! << >> @"
              .split(" ", -1));

  private ReachFilter() {}

  public static boolean mayReach(Tokens statement, Catalog catalog) throws SQLException {
    Set<Identifier> words = new HashSet<>();
    for (Token token : statement.tokens()) {
      if (token.kind() == Token.Kind.SYMBOL
          && !USUAL_SYMBOLS.contains(token.value())
          && !DdlHead.isDefinition(statement)) {
        words.add(
            Identifier.exact(token.value())); // It may be an operator that a user has defined.
      }
    }
    if (words.isEmpty() && namesNoRelation(statement)) {
      return false;
    }
    for (Token token : statement.tokens()) {
      if (token.isName()) {
        words.add(Identifier.exact(token.value()));
      }
    }
    List<Identifier> tables =
        DdlHead.isDefinition(statement)
            ? List.of()
            : tables(statement).stream()
                .map(name -> Identifier.exact(name.get(name.size() - 1)))
                .toList();
    return catalog.mayReach(words, tables);
  }

  public static boolean namesNoRelation(Tokens statement) {
    String verb = statement.verb();
    if (ABOUT_THE_SESSION.contains(verb)) {
      return !EmbeddedSql.beginsBlock(statement) && !statement.has("SELECT");
    } else if (!verb.equals("SET") && !verb.equals("SELECT")) {
      return false;
    }
    for (int i = 0; i < statement.size(); i++) {
      boolean calls =
          statement.isName(i)
              && statement.is(i + 1, "(")
              && !statement.isAny(i, ABOUT_THE_LAST_STATEMENT);
      if (calls
          || statement.is(i, "FROM")
          || statement.is(i, "TABLE")
          || statement.is(i, "FOR")
          || statement.is(i, "INTO")) {
        return false;
      }
    }
    return true;
  }

  /**
   * The names that stand where a table's would. One that the catalog has not heard of is looked up
   * at once, in case another connection has just made it a view.
   */
  public static Set<List<String>> tables(Tokens words) {
    Set<List<String>> tables = new LinkedHashSet<>();
    BitSet inQuery = new BitSet();
    BitSet inTableList = new BitSet();
    int depth = 0;
    boolean expected = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.at(i);
      if (expected
          && words.isName(i)
          && !NOT_A_TABLE.contains(word)
          && !BEFORE_TABLE_TOO.contains(word)) {
        int end = words.afterName(i);
        if (!words.is(end, "(") || !inTableList.get(depth)) {
          tables.add(words.dottedName(i));
        }
      }
      boolean from = word.equals("FROM") && inQuery.get(depth) && !words.is(i - 1, "DISTINCT");
      boolean clause = word.equals("UPDATE") && words.isAny(i - 1, BEFORE_UPDATE_CLAUSE);
      boolean call =
          words.is(i + 1, "(")
              && (word.equals("USING") || word.equals("REPLACE") || word.equals("INSERT"));
      expected =
          from
              || (BEFORE_TABLE.contains(word) && !clause && !call)
              || (word.equals(",") && inTableList.get(depth))
              || (expected && BEFORE_TABLE_TOO.contains(word));
      if (word.equals("(")) {
        depth++;
        inQuery.clear(depth);
        inTableList.set(depth, expected);
      } else if (word.equals(")")) {
        depth = Math.max(0, depth - 1);
      } else if (from || (word.equals("UPDATE") && !clause)) {
        inTableList.set(depth);
      } else if (ENDS_TABLE_LIST.contains(word)) {
        inTableList.clear(depth);
      }
      if (OPENS_TABLE_LIST.contains(word)) {
        inQuery.set(depth);
      }
    }
    tables.removeAll(commonTables(words));
    return tables;
  }

  /** The names that WITH defines: {@code name AS (} or {@code name (columns) AS (}. */
  private static Set<List<String>> commonTables(Tokens words) {
    Set<List<String>> names = new HashSet<>();
    for (int i = 0; i < words.size(); i++) {
      if (words.is(i, "AS", "(") || words.is(i, "AS", "MATERIALIZED") || words.is(i, "AS", "NOT")) {
        int name = i - 1;
        if (words.is(name, ")")) {
          do {
            name--;
          } while (words.isName(name) || words.is(name, ","));
          name--;
        }
        names.add(List.of(words.name(name)));
      }
    }
    return names;
  }
}
