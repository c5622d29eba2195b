package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.tree.FunctionCall;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One database's types: of constants, of casts, and of values that meet. */
public interface TypeRules {
  /** The kind of text that a function gives. */
  TypeKind textKind();

  /** The kind of a choice between two texts, as in CASE and UNION. */
  TypeKind commonText(TypeKind a, TypeKind b);

  /** Whether one column's collation prevails over another's. */
  boolean prevails(Type.Rules a, Type.Rules b);

  /** Whether a text's bytes are UTF-8. */
  boolean isUtf8(Environment env, Type text) throws SQLException;

  /** A truth value that is cast to text. */
  String truthText(boolean truth);

  /** What a text that is not wholly a number counts as, given the number that it begins with. */
  BigDecimal notANumber(Environment env, BigDecimal leading) throws SQLException;

  /** A text constant. {@code bound} is set if the driver sends it as a parameter of text type. */
  Expr text(Environment env, String value, boolean bound) throws SQLException;

  /** The type of a whole constant. {@code wide} is set if it was bound as a {@code long}. */
  Type integer(long value, boolean wide);

  /** A number that is written with an exponent. */
  Expr scientific(Environment env, String literal) throws SQLException;

  /**
   * A parameter that drivers send in their own ways: a float, a double, or a time with a zone or
   * with nanoseconds. Null refuses it.
   */
  @Nullable Expr parameter(Environment env, Object value) throws SQLException;

  /** Whether a float parameter is as good as a double in a comparison. */
  boolean comparesAsDouble(float parameter);

  /**
   * The first argument of an aggregate or a window function, as that function types it.
   *
   * @param stored whether it is a table's column, or in a set operation
   */
  Expr gathered(FunctionCall call, Expr argument, boolean stored);

  /** A cast to the type that has this name, kind and numbers in brackets. */
  Expr cast(Environment env, Expr from, String name, TypeKind kind, List<Integer> sizes)
      throws SQLException;
}
