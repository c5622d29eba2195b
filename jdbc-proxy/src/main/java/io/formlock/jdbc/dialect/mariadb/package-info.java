/** Everything that is particular to MariaDB. */
@NullMarked
package io.formlock.jdbc.dialect.mariadb;

import org.jspecify.annotations.NullMarked;
