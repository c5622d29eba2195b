/** Calcite's parser, extended for the three dialects and fed by the lexer. */
@NullMarked
package io.formlock.jdbc.sql.grammar;

import org.jspecify.annotations.NullMarked;
