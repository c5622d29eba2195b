/** Reproduces MariaDB's expressions. */
@NullMarked
package io.formlock.jdbc.dialect.mariadb.eval;

import org.jspecify.annotations.NullMarked;
