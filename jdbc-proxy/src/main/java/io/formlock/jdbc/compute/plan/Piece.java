package io.formlock.jdbc.compute.plan;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A statement made from parts of a computed one. It goes through the planner like any other, so
 * that the planner stays the one judge of what is sent.
 *
 * @param sql the text to plan, which may still hold literals that the planner must encrypt
 * @param parameters for each {@code ?} in it, the index of the application's parameter, from 1
 * @param expand turns the planned text into the text to send, by putting sets of ciphertexts in
 *     place of markers; it adds no parameter
 * @param addedColumns how many unprotected columns {@code expand} puts after the result's own
 */
public record Piece(
    String sql, List<Integer> parameters, UnaryOperator<String> expand, int addedColumns) {
  public Piece(String sql, List<Integer> parameters, UnaryOperator<String> expand) {
    this(sql, parameters, expand, 0);
  }

  /** This piece of another piece, with the indexes of the application's parameters. */
  public Piece of(Piece whole) {
    return new Piece(
        sql,
        parameters.stream().map(index -> whole.parameters.get(index - 1)).toList(),
        expand,
        addedColumns);
  }

  /** This piece with SQL in its holes, as that is each time that it is sent. */
  public Piece filled(Markers markers, Function<Hole, String> holes) {
    return new Piece(
        sql, parameters, planned -> markers.expand(expand.apply(planned), holes), addedColumns);
  }

  /** This query inside another that adds one last column. */
  public Piece inside(UnaryOperator<String> wrap) {
    return new Piece(sql, parameters, planned -> wrap.apply(expand.apply(planned)), 1);
  }

  /** Leaves the text out, because it may hold plaintext. */
  @Override
  public String toString() {
    return "a piece of a computed statement";
  }
}
