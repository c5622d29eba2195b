package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one database makes of a statement: its names, types and functions. Functions go by their
 * names in upper case.
 */
public interface Semantics {
  /** Answer with a switch that has no default, so that a new behavior cannot be overlooked. */
  boolean has(Behavior behavior);

  /** Its own functions that are right on ciphertext. Elsewhere the same name may be a user's. */
  Map<String, FunctionRule> functions();

  /** Its functions that only move or equate an array's elements, as {@code NAME/arguments}. */
  Set<String> arrayFunctions();

  /** Whether a function with this qualifier is the database's own. */
  boolean holdsBuiltIns(List<String> schema);

  /** The columns of a function in FROM, given the name of that item; none if they are not known. */
  List<String> tableFunctionColumns(String function, String itemName);

  /** The name of a column of VALUES, counted from 0, before it is folded. */
  String valuesColumn(int index);

  /** The name of the column that WITH ORDINALITY adds, before it is folded. */
  String ordinalityColumn();

  /** Whether a function for the length of text counts code points, not bytes or UTF-16 units. */
  boolean countsCodePoints(String function);

  /** Whether a collation compares the bytes of UTF-8. */
  boolean isByteCollation(String collation);

  /** Whether a column's values then compare by those bytes, given whether they are all ASCII. */
  boolean obeysByteCollation(Column.Type type, boolean onlyAscii);

  /** The digits of a second that TIMESTAMP keeps when it names no number. */
  int defaultFractionDigits();

  /**
   * SQL that gives a column's value if that is printable ASCII, and else fails with the message in
   * a literal; null if no expression can.
   */
  @Nullable String asciiGuard(String column, String message);
}
