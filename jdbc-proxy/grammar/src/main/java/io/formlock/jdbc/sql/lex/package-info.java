/** Reads SQL text into tokens by each database's own rules. */
@NullMarked
package io.formlock.jdbc.sql.lex;

import org.jspecify.annotations.NullMarked;
