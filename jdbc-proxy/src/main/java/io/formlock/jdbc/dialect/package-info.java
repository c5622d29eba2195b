/** What a database must answer, and apart from that what its JDBC driver must. */
@NullMarked
package io.formlock.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
