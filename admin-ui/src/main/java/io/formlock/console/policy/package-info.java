/** The policy's file, its history, and each user's unsaved changes. */
@NullMarked
package io.formlock.console.policy;

import org.jspecify.annotations.NullMarked;
