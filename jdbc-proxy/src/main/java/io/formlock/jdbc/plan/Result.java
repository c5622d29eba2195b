package io.formlock.jdbc.plan;

import io.formlock.jdbc.schema.ProtectedColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one statement returns.
 *
 * @param outputs the result set's columns; empty if none of them needs the driver's attention
 */
public record Result(List<Output> outputs) {
  /** Stands for any number of unprotected columns, such as those of a table function. */
  static final Output GAP = new Output(null, true, null);

  /** An update count, or rows that pass as they are. */
  public static final Result PLAIN = new Result(List.of());

  /** The outputs of a result set with this many columns, if the statement can give that many. */
  public List<Output> outputs(int columns) {
    int first = outputs.indexOf(GAP);
    if (first < 0) {
      return outputs;
    }
    List<Output> after = outputs.subList(outputs.lastIndexOf(GAP) + 1, outputs.size());
    List<Output> all = new ArrayList<>(outputs.subList(0, first));
    all.addAll(
        Collections.nCopies(
            Math.max(0, columns - first - after.size()), new Output(null, false, null)));
    all.addAll(after);
    return all;
  }

  /**
   * One column of a result set.
   *
   * @param column the protected column whose ciphertext it holds, or null
   * @param array whether each value is an array of such ciphertexts
   * @param expectedLabel for a column that comes from {@code *}, the label that the catalog
   *     predicts. Another label, or another number of columns, means that the table has changed and
   *     that this plan must not be used to read the rows
   */
  public record Output(
      @Nullable ProtectedColumn column, boolean array, @Nullable String expectedLabel) {}
}
