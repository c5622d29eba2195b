package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.CollatingDialect;

/**
 * A database whose expressions can be reproduced. Without this, computed statements are refused.
 */
public interface EvaluatingDialect extends CollatingDialect {}
