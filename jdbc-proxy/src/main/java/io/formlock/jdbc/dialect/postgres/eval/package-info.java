/** Reproduces PostgreSQL's expressions. */
@NullMarked
package io.formlock.jdbc.dialect.postgres.eval;

import org.jspecify.annotations.NullMarked;
