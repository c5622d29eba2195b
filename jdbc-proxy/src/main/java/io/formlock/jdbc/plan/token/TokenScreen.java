package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Judges SQL that cannot be parsed or rewritten by its tokens alone. It is harmless if it cannot
 * touch a protected column: by its name, a star, a whole row, its position or a view.
 */
public final class TokenScreen {
  public static final String AS_A_QUERY =
      "Send it as an ordinary SELECT, INSERT, UPDATE or DELETE.";

  private static final Set<String> BEFORE_TABLE =
      Tokens.of(
          "FROM JOIN STRAIGHT_JOIN UPDATE ONLY USING ON TO TRUNCATE REFERENCES EXISTS LOCK OF ANALYZE");
  private static final Set<String> BEFORE_WRITTEN_TABLE =
      Tokens.of("INTO COPY INSERT REPLACE IGNORE HANDLER LOW_PRIORITY HIGH_PRIORITY DELAYED");
  private static final Set<String> BEFORE_TABLE_KEYWORD =
      Tokens.of("ALTER DROP LOCK TRUNCATE ON FOR ANALYZE ADD");

  /** A name after one of these is a table only if nothing else explains it. */
  private static final Set<String> BEFORE_TABLE_OR_VALUE = Tokens.of(", ( TABLE VIEW");

  private static final Set<String> ONLY_BEFORE_TABLE = Tokens.of("FROM JOIN INTO UPDATE TABLE");

  static final Set<String> NOT_AN_ALIAS =
      Tokens.of(
          "WHERE SET JOIN INNER LEFT RIGHT FULL CROSS ON USING GROUP ORDER LIMIT FOR UNION ADD ALTER"
              + " DROP TO DO WITH RETURNING VALUES END LOOP");
  private static final Set<String> MOVE_COLUMNS =
      Tokens.of("NATURAL RENAME CONVERT INHERIT ATTACH DETACH EXCHANGE _ROWID_ _ROWID");
  private static final Set<String> BEFORE_STAR = Tokens.of("SELECT DISTINCT ALL RETURNING . , (");
  private static final Set<String> AFTER_STAR = Tokens.of("FROM INTO EXCEPT , )");
  private static final Set<String> COMPARES_ROWS = Tokens.of("UNION INTERSECT EXCEPT MINUS BY");
  private static final Set<String> ROW_VERSIONS = Tokens.of("OLD NEW");
  private static final Set<String> ENDS_RETURNING = Tokens.of("; INTO");
  private static final Set<String> STARTS_QUERY = Tokens.of("SELECT WITH VALUES TABLE");

  private final LexedSql script;
  private final Tokens words;
  private final SortedMap<Integer, NamedTable> tables = new TreeMap<>();
  private final Set<String> rowNames = new HashSet<>();
  private final BitSet definitions = new BitSet();

  public TokenScreen(LexedSql script, Tokens words) {
    this.script = script;
    this.words = words;
  }

  public static String wayOut(String verb) {
    return switch (verb) {
      case "COPY", "LOAD" ->
          "Use a batch of INSERT statements to load rows, and SELECT to read them.";
      case "PREPARE" -> "Use Connection.prepareStatement.";
      case "DECLARE" -> "Run the SELECT itself, with a fetch size.";
      default -> AS_A_QUERY;
    };
  }

  public void requireHarmless(String construct, String wayOut) throws SQLException {
    String touched = touched();
    if (touched != null) {
      throw Errors.refused(
          construct + " may touch " + touched + ", where Formlock cannot encrypt or decrypt",
          wayOut);
    }
  }

  /** The protected tables that it names; complete once {@link #touched} has found nothing. */
  public List<NamedTable> tables() {
    return List.copyOf(tables.values());
  }

  /**
   * What the SQL may touch, in words for a message; null if it is harmless.
   *
   * <p>A word from a string may be part of a value, and asking the catalog about it sends it. So
   * the surest tables are judged first, and nothing more is asked once the SQL is to be refused.
   */
  public @Nullable String touched() throws SQLException {
    Map<List<String>, List<Integer>> places = new LinkedHashMap<>();
    for (int i = 0; i < words.size(); i = words.isName(i) ? words.afterName(i) : i + 1) {
      if (words.isName(i) && mayBeTable(i)) {
        places.computeIfAbsent(words.dottedName(i), name -> new ArrayList<>()).add(i);
      }
    }
    List<List<String>> names = new ArrayList<>(places.keySet());
    names.sort(
        Comparator.comparing((List<String> name) -> !NamedTable.listed(name, script).isProtected())
            .thenComparing(name -> !followsKeyword(places.getOrDefault(name, List.of()))));
    for (List<String> name : names) {
      String touched =
          touched(NamedTable.named(name, script), places.getOrDefault(name, List.of()));
      if (touched != null) {
        return touched;
      }
    }
    return wholeRow();
  }

  private boolean followsKeyword(List<Integer> places) {
    return places.stream().anyMatch(place -> words.isAny(place - 1, ONLY_BEFORE_TABLE));
  }

  private @Nullable String touched(NamedTable table, List<Integer> places) {
    if (table.isView()) {
      return "encrypted columns through the view " + table.name();
    } else if (!table.isProtected()) {
      return null;
    }
    for (int place : places) {
      int end = words.afterName(place);
      int alias = words.skip(end, "AS");
      boolean aliased = words.isName(alias) && !words.isAny(alias, NOT_AN_ALIAS);
      if (!namesItsColumns(place, end) || (aliased && words.is(alias + 1, "("))) {
        return describe(table, table.anyColumn());
      }
      tables.put(place, table);
      rowNames.add(words.name(end - 1));
      rowNames.add(words.name(aliased ? alias : end - 1));
      definitions.set(place, aliased ? alias + 1 : end);
    }
    return touchedColumn(table);
  }

  private @Nullable String touchedColumn(NamedTable table) {
    for (int i = 0; i < words.size(); i++) {
      if (table.field(words.name(i)) != null) {
        return describe(table, words.name(i));
      } else if (words.is(i, Token.Kind.UNCLEAR)
          || isStar(words, i)
          || words.isAny(i, MOVE_COLUMNS)) {
        return describe(table, table.anyColumn());
      }
    }
    return null;
  }

  /** Two tables may have one alias, so this waits until all are known. */
  private @Nullable String wholeRow() {
    boolean returning = false;
    for (int i = 0; i < words.size(); i++) {
      returning = words.is(i, "RETURNING") || (returning && !words.isAny(i, ENDS_RETURNING));
      boolean row =
          rowNames.contains(words.name(i))
              ? !definitions.get(i)
              : returning && words.isAny(i, ROW_VERSIONS) && !tables.isEmpty();
      if (row && !selectsColumn(i)) {
        NamedTable first = tables().get(0);
        return describe(first, first.anyColumn());
      }
    }
    return null;
  }

  /** PostgreSQL reads {@code c.to_json} as {@code to_json(c)} if there is no such column. */
  private boolean selectsColumn(int row) {
    return words.is(row + 1, ".")
        && (!script.has(Behavior.ROWS_ARE_VALUES)
            || tables.values().stream()
                .map(NamedTable::relation)
                .anyMatch(
                    table ->
                        table == null
                            || table.columns().stream()
                                .anyMatch(column -> column.name().equals(words.name(row + 2)))));
  }

  private boolean mayBeTable(int index) {
    return index == 0
        || words.isAny(index - 1, BEFORE_TABLE)
        || words.isAny(index - 1, BEFORE_WRITTEN_TABLE)
        || words.isAny(index - 1, BEFORE_TABLE_OR_VALUE);
  }

  /** Whether the table at an index is used only through the columns that the SQL spells out. */
  private boolean namesItsColumns(int start, int end) {
    boolean afterKeyword = words.is(start - 1, "TABLE");
    if (words.isAny(start - (afterKeyword ? 2 : 1), BEFORE_WRITTEN_TABLE)) {
      return words.is(end, "(") && words.isName(end + 1) && !words.isAny(end + 1, STARTS_QUERY);
    }
    return afterKeyword
        ? words.isAny(start - 2, BEFORE_TABLE_KEYWORD)
        : words.isAny(start - 1, BEFORE_TABLE);
  }

  /**
   * Whether a star gives columns' values, as it does not in a count or a plain test of existence.
   */
  static boolean isStar(Tokens words, int index) {
    return words.is(index, "*")
        && !words.is(index - 2, "COUNT", "(")
        && !(words.is(index - 3, "EXISTS", "(", "SELECT", "*", "FROM")
            && words.inside(index - 2).findOutside(0, COMPARES_ROWS)
                == words.inside(index - 2).size())
        && (words.isAny(index - 1, BEFORE_STAR) || words.isAny(index + 1, AFTER_STAR));
  }

  private static String describe(NamedTable table, String column) {
    return "the encrypted column " + table.name() + "." + column;
  }
}
