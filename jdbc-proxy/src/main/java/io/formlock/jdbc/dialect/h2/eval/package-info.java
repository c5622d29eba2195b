/** Reproduces H2's expressions. */
@NullMarked
package io.formlock.jdbc.dialect.h2.eval;

import org.jspecify.annotations.NullMarked;
