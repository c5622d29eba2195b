/** Learns MariaDB's collations from the server. */
@NullMarked
package io.formlock.jdbc.dialect.mariadb.collation;

import org.jspecify.annotations.NullMarked;
