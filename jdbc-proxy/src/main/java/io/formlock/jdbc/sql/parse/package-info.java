/** Turns a statement's tokens into a tree that leads back to its text. */
@NullMarked
package io.formlock.jdbc.sql.parse;

import org.jspecify.annotations.NullMarked;
