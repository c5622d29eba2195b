/** Judges SQL by its tokens alone, where it need not be parsed or cannot be. */
@NullMarked
package io.formlock.jdbc.plan.token;

import org.jspecify.annotations.NullMarked;
