/** Runs statements by their plans, with the caches and the clock that connections share. */
@NullMarked
package io.formlock.jdbc.engine;

import org.jspecify.annotations.NullMarked;
