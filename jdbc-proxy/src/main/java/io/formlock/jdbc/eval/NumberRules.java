package io.formlock.jdbc.eval;

import java.math.RoundingMode;
import java.sql.SQLException;

/** One database's arithmetic: the types of results, and how they are rounded. */
public interface NumberRules {
  /** Applies {@code + - * / %} or {@code DIV}, with the help of {@link Arithmetic}. */
  Expr apply(Environment env, String operator, Expr left, Expr right) throws SQLException;

  /** The type of an integer with a minus sign before it. */
  Type negated(Type integer);

  /** Rounds a number to so many places, for ROUND, TRUNCATE, FLOOR and CEILING. */
  Expr round(Call call, Expr number, int places, RoundingMode mode) throws SQLException;

  /** The type of COUNT. */
  Type countType();

  /** The type of NTILE, or of a window function without arguments such as RANK. */
  Type rankType(String function);

  Aggregate sum(Call call) throws SQLException;

  Aggregate average(Call call) throws SQLException;
}
