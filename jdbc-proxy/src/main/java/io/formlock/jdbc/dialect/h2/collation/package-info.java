/** Learns H2's collations from the server. */
@NullMarked
package io.formlock.jdbc.dialect.h2.collation;

import org.jspecify.annotations.NullMarked;
