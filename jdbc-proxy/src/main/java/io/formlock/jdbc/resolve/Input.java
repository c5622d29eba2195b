package io.formlock.jdbc.resolve;

import io.formlock.jdbc.schema.ProtectedColumn;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/**
 * A literal or parameter that must not be sent as it is.
 *
 * @param node a {@code SqlLiteral} or a {@code SqlDynamicParam}
 */
public record Input(SqlNode node, Treatment treatment) {
  /** What is sent in an input's place. It holds nothing of the input's value. */
  public sealed interface Treatment permits Encrypt, Mask, StandIn {}

  /**
   * Its ciphertext.
   *
   * @param columns the columns that it meets, all of one field, those that store it first
   * @param array whether it is an array of values
   * @param folded whether {@code lower} or {@code upper} is applied to it or to what it meets
   * @param steps the functions around it that the driver must apply first
   * @param cast whether a cast may round it before it is compared
   * @param castWidth the most characters that the casts around it keep
   */
  public record Encrypt(
      InputRole role,
      List<ProtectedColumn> columns,
      boolean array,
      boolean folded,
      Set<TextStep> steps,
      boolean cast,
      int castWidth)
      implements Treatment {}

  /**
   * A stand-in for a literal, if it repeats one that is encrypted.
   *
   * @param rivals the literals that it may be compared with
   * @param always whether it gives way even if it repeats none
   */
  public record Mask(StandIn standIn, List<SqlNode> rivals, boolean always) implements Treatment {}
}
