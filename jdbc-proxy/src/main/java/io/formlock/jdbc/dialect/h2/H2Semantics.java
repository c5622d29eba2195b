package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.FunctionRule;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What H2 makes of a statement. */
final class H2Semantics implements Semantics {
  private static final Map<String, FunctionRule> FUNCTIONS =
      FunctionRule.standardAnd(
          "IFNULL:CHOOSE NVL:CHOOSE NVL2:IF_NOT_NULL CASEWHEN:IF LCASE:FOLD UCASE:FOLD"
              + " ARRAY_AGG:COLLECT UNNEST:UNNEST DECODE:DECODE"
              + " ANY_VALUE:PICK VALUES:OF_COLUMN");
  private static final Set<String> ARRAY_FUNCTIONS =
      Set.of(
          "CARDINALITY/1",
          "ARRAY_LENGTH/1",
          "ARRAY_CONTAINS/2",
          "ARRAY_GET/2",
          "ARRAY_SLICE/3",
          "TRIM_ARRAY/2");

  @Override
  public boolean has(Behavior behavior) {
    return switch (behavior) {
      case HAS_DUAL,
          ON_SEES_WHOLE_FROM,
          UNNEST_IS_NAMED_LIKE_VALUES,
          RECURSION_IS_IMPLICIT,
          TABLES_HIDE_COMMON_TABLES,
          HAVING_SEES_ALIASES,
          GROUP_BY_PREFERS_ALIASES,
          FIRST_MATCHING_ITEM_SORTS,
          PARAMETERS_ARE_POSITIONS,
          UNMATCHED_MERGE_SEES_TARGET,
          CASTS_PAD_CHAR,
          BARE_NUMERIC_KEEPS_INTEGERS,
          FOLDS_BY_JVM_LOCALE,
          EXECUTES_ANY_STATEMENT,
          DDL_COMMITS,
          INDEXES_AMONG_COLUMNS,
          CODE_CHANGES_SEARCH_PATH ->
          true;
      case ROWS_ARE_VALUES,
          COMMON_COLUMNS_IN_TABLE_ORDER,
          FIRST_BRANCH_TYPES_RECURSION,
          COMMON_TABLES_IGNORE_CASE,
          NAMES_EXPRESSIONS,
          SELECT_LIST_SEES_ALIASES,
          ALIASES_HIDE_COLUMNS,
          SORTS_GROUPS,
          VALUES_SEE_TARGET,
          FILLS_SHORT_ROWS,
          RETURNS_OLD_AND_NEW,
          STORES_WITH_LOSS,
          BINARY_COMPARES_BYTES,
          RETYPING_RESETS_COLLATION,
          CASTS_TO_LONG_INTEGERS,
          BARE_NUMERIC_KEEPS_FRACTIONS,
          TEXT_TYPES_ARE_LIMITED,
          DO_RUNS_CODE,
          COMPOUND_STATEMENTS,
          PREPARES_STRINGS,
          TRIGGERS_CALL_FUNCTIONS,
          SELECT_INTO_CREATES_TABLE,
          SETS_ONE_SETTING,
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
    return false;
  }

  @Override
  public List<String> tableFunctionColumns(String function, String itemName) {
    return List.of();
  }

  @Override
  public String valuesColumn(int index) {
    return "C" + (index + 1);
  }

  @Override
  public String ordinalityColumn() {
    return "NORD";
  }

  @Override
  public boolean countsCodePoints(String function) {
    return false;
  }

  @Override
  public boolean isByteCollation(String collation) {
    return collation.equals("C");
  }

  @Override
  public boolean obeysByteCollation(Column.Type type, boolean onlyAscii) {
    return !type.loose();
  }

  @Override
  public int defaultFractionDigits() {
    return 6;
  }

  @Override
  public @Nullable String asciiGuard(String column, String message) {
    return "CASE WHEN REGEXP_LIKE(%1$s, '[^ -~]') THEN SIGNAL('0A000', %2$s) ELSE %1$s END"
        .formatted(column, message);
  }
}
