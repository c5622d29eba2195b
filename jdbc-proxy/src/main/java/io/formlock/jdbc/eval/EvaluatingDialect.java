package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.CollatingDialect;
import io.formlock.jdbc.dialect.ComputeRules;

/**
 * A database whose expressions can be reproduced. Without this, computed statements are refused.
 */
public interface EvaluatingDialect extends CollatingDialect {
  /** How a computed statement is split and run. */
  ComputeRules computing();

  /** How its expressions are worked out. */
  Evaluation evaluation();
}
