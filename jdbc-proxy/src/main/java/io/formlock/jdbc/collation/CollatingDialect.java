package io.formlock.jdbc.collation;

import io.formlock.jdbc.dialect.Dialect;

/** A database whose collations can be reproduced. Without this, whatever needs one is refused. */
public interface CollatingDialect extends Dialect {
  CollationSource collations();
}
