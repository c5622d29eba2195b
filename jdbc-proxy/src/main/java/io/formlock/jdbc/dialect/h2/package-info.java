/** Everything that is particular to H2. */
@NullMarked
package io.formlock.jdbc.dialect.h2;

import org.jspecify.annotations.NullMarked;
