/** Reproduces MySQL's expressions. */
@NullMarked
package io.formlock.jdbc.dialect.mysql.eval;

import org.jspecify.annotations.NullMarked;
