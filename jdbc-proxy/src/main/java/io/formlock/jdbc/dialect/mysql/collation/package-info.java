/** Learns MySQL's collations from the server. */
@NullMarked
package io.formlock.jdbc.dialect.mysql.collation;

import org.jspecify.annotations.NullMarked;
