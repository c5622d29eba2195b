/** The nodes that the dialects add to Calcite's syntax tree. */
@NullMarked
package io.formlock.jdbc.sql.tree;

import org.jspecify.annotations.NullMarked;
