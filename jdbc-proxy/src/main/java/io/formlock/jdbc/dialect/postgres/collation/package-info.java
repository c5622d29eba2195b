/** Learns PostgreSQL's collations from the server. */
@NullMarked
package io.formlock.jdbc.dialect.postgres.collation;

import org.jspecify.annotations.NullMarked;
