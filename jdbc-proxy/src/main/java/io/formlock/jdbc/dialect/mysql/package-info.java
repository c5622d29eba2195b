/** Everything that is particular to MySQL. */
@NullMarked
package io.formlock.jdbc.dialect.mysql;

import org.jspecify.annotations.NullMarked;
