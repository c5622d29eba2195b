/** Everything that is particular to PostgreSQL. */
@NullMarked
package io.formlock.jdbc.dialect.postgres;

import org.jspecify.annotations.NullMarked;
