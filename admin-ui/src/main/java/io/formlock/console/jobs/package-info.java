/** Long work in the background, and the answers to pages that watch it. */
@NullMarked
package io.formlock.console.jobs;

import org.jspecify.annotations.NullMarked;
