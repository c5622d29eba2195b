package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.FunctionRule;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL makes of a statement. */
final class PostgresSemantics implements Semantics {
  private static final Map<String, FunctionRule> FUNCTIONS =
      FunctionRule.standardAnd(
          "ARRAY_AGG:COLLECT UNNEST:UNNEST BTRIM:TRIM TEXT:TO_TEXT DATE:TO_DATE"
              + " NUM_NULLS:COUNT NUM_NONNULLS:COUNT ANY_VALUE:PICK");
  private static final Set<String> ARRAY_FUNCTIONS =
      Set.of(
          "CARDINALITY/1",
          "ARRAY_LENGTH/2",
          "ARRAY_UPPER/2",
          "ARRAY_POSITION/2",
          "ARRAY_POSITIONS/2",
          "ARRAY_REMOVE/2",
          "ARRAY_REPLACE/3",
          "ARRAY_APPEND/2",
          "ARRAY_PREPEND/2",
          "ARRAY_CAT/2",
          "TRIM_ARRAY/2");

  /** The functions whose one column takes the name of the FROM item. */
  private static final Set<String> SCALARS =
      Set.of(
          "GENERATE_SERIES",
          "GENERATE_SUBSCRIPTS",
          "REGEXP_SPLIT_TO_TABLE",
          "REGEXP_MATCHES",
          "STRING_TO_TABLE",
          "JSON_OBJECT_KEYS",
          "JSONB_OBJECT_KEYS",
          "JSONB_PATH_QUERY");

  private static final Pattern JSON_ELEMENTS = Pattern.compile("JSONB?_ARRAY_ELEMENTS(_TEXT)?");
  private static final Pattern JSON_MEMBERS = Pattern.compile("JSONB?_EACH(_TEXT)?");

  @Override
  public boolean has(Behavior behavior) {
    return switch (behavior) {
      case ROWS_ARE_VALUES,
          NAMES_EXPRESSIONS,
          FILLS_SHORT_ROWS,
          RETURNS_OLD_AND_NEW,
          CASTS_PAD_CHAR,
          BARE_NUMERIC_KEEPS_INTEGERS,
          BARE_NUMERIC_KEEPS_FRACTIONS,
          DO_RUNS_CODE,
          TRIGGERS_CALL_FUNCTIONS,
          SELECT_INTO_CREATES_TABLE,
          SETS_ONE_SETTING,
          CODE_CHANGES_SEARCH_PATH ->
          true;
      case HAS_DUAL,
          ON_SEES_WHOLE_FROM,
          COMMON_COLUMNS_IN_TABLE_ORDER,
          UNNEST_IS_NAMED_LIKE_VALUES,
          RECURSION_IS_IMPLICIT,
          FIRST_BRANCH_TYPES_RECURSION,
          TABLES_HIDE_COMMON_TABLES,
          COMMON_TABLES_IGNORE_CASE,
          SELECT_LIST_SEES_ALIASES,
          HAVING_SEES_ALIASES,
          ALIASES_HIDE_COLUMNS,
          GROUP_BY_PREFERS_ALIASES,
          FIRST_MATCHING_ITEM_SORTS,
          PARAMETERS_ARE_POSITIONS,
          SORTS_GROUPS,
          VALUES_SEE_TARGET,
          UNMATCHED_MERGE_SEES_TARGET,
          STORES_WITH_LOSS,
          BINARY_COMPARES_BYTES,
          RETYPING_RESETS_COLLATION,
          CASTS_TO_LONG_INTEGERS,
          TEXT_TYPES_ARE_LIMITED,
          FOLDS_BY_JVM_LOCALE,
          COMPOUND_STATEMENTS,
          PREPARES_STRINGS,
          EXECUTES_ANY_STATEMENT,
          DDL_COMMITS,
          INDEXES_AMONG_COLUMNS,
          RETURNS_GROUPS_IN_ORDER ->
          false;
    };
  }

  @Override
  public Map<String, FunctionRule> functions() {
    return FUNCTIONS;
  }

  @Override
  public Set<String> arrayFunctions() {
    return ARRAY_FUNCTIONS;
  }

  @Override
  public boolean holdsBuiltIns(List<String> schema) {
    return schema.equals(List.of("pg_catalog"));
  }

  @Override
  public List<String> tableFunctionColumns(String function, String itemName) {
    if (SCALARS.contains(function)) {
      return List.of(itemName);
    } else if (JSON_ELEMENTS.matcher(function).matches()) {
      return List.of("value");
    }
    return JSON_MEMBERS.matcher(function).matches() ? List.of("key", "value") : List.of();
  }

  @Override
  public String valuesColumn(int index) {
    return "column" + (index + 1);
  }

  @Override
  public String ordinalityColumn() {
    return "ordinality";
  }

  @Override
  public boolean countsCodePoints(String function) {
    return true;
  }

  @Override
  public boolean isByteCollation(String collation) {
    return collation.equals("C");
  }

  @Override
  public boolean obeysByteCollation(Column.Type type, boolean onlyAscii) {
    // A loose column may be citext, which ignores case under any collation.
    return !type.loose();
  }

  @Override
  public int defaultFractionDigits() {
    return 6;
  }

  @Override
  public @Nullable String asciiGuard(String column, String message) {
    // No function raises an error, but a failed cast quotes its text.
    return "CASE WHEN %1$s::text COLLATE \"C\" ~ '[^ -~]' THEN (%2$s || left(%1$s, 0))::int::text ELSE %1$s END"
        .formatted(column, message);
  }
}
