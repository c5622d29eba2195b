package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.FunctionRule;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What MariaDB makes of a statement. */
public class MariaDbSemantics implements Semantics {
  private static final Map<String, FunctionRule> FUNCTIONS =
      FunctionRule.standardAnd(
          "IFNULL:CHOOSE NVL:CHOOSE NVL2:IF_NOT_NULL IF:IF LCASE:FOLD UCASE:FOLD ISNULL:IS_NULL"
              + " FIELD:FIND ANY_VALUE:PICK VALUES:OF_COLUMN VALUE:OF_COLUMN DEFAULT:OF_COLUMN"
              + " ELT:IF DECODE_ORACLE:DECODE DATE:TO_DATE");
  private static final Pattern BINARY_COLLATION = Pattern.compile("(?i)utf8mb4_(nopad_|0900_)?bin");

  @Override
  public boolean has(Behavior behavior) {
    return switch (behavior) {
      case HAS_DUAL,
          COMMON_COLUMNS_IN_TABLE_ORDER,
          FIRST_BRANCH_TYPES_RECURSION,
          COMMON_TABLES_IGNORE_CASE,
          SELECT_LIST_SEES_ALIASES,
          HAVING_SEES_ALIASES,
          ALIASES_HIDE_COLUMNS,
          PARAMETERS_ARE_POSITIONS,
          SORTS_GROUPS,
          VALUES_SEE_TARGET,
          STORES_WITH_LOSS,
          BINARY_COMPARES_BYTES,
          RETYPING_RESETS_COLLATION,
          CASTS_TO_LONG_INTEGERS,
          TEXT_TYPES_ARE_LIMITED,
          COMPOUND_STATEMENTS,
          PREPARES_STRINGS,
          EXECUTES_ANY_STATEMENT,
          DDL_COMMITS,
          INDEXES_AMONG_COLUMNS,
          RETURNS_GROUPS_IN_ORDER ->
          true;
      case ROWS_ARE_VALUES,
          ON_SEES_WHOLE_FROM,
          UNNEST_IS_NAMED_LIKE_VALUES,
          RECURSION_IS_IMPLICIT,
          TABLES_HIDE_COMMON_TABLES,
          NAMES_EXPRESSIONS,
          GROUP_BY_PREFERS_ALIASES,
          FIRST_MATCHING_ITEM_SORTS,
          FILLS_SHORT_ROWS,
          UNMATCHED_MERGE_SEES_TARGET,
          RETURNS_OLD_AND_NEW,
          CASTS_PAD_CHAR,
          BARE_NUMERIC_KEEPS_INTEGERS,
          BARE_NUMERIC_KEEPS_FRACTIONS,
          FOLDS_BY_JVM_LOCALE,
          DO_RUNS_CODE,
          TRIGGERS_CALL_FUNCTIONS,
          SELECT_INTO_CREATES_TABLE,
          SETS_ONE_SETTING,
          CODE_CHANGES_SEARCH_PATH ->
          false;
    };
  }

  @Override
  public Map<String, FunctionRule> functions() {
    return FUNCTIONS;
  }

  @Override
  public Set<String> arrayFunctions() {
    return Set.of();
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
    return "column_" + index;
  }

  @Override
  public String ordinalityColumn() {
    return "ordinality";
  }

  @Override
  public boolean countsCodePoints(String function) {
    return !function.equals("LENGTH");
  }

  @Override
  public boolean isByteCollation(String collation) {
    return BINARY_COLLATION.matcher(collation).matches();
  }

  @Override
  public boolean obeysByteCollation(Column.Type type, boolean onlyAscii) {
    return onlyAscii || type.charset().startsWith("utf8");
  }

  @Override
  public int defaultFractionDigits() {
    return 0;
  }

  @Override
  public @Nullable String asciiGuard(String column, String message) {
    return null;
  }
}
