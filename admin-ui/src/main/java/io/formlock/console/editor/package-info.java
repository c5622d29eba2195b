/** The pages that edit the policy, review the changes and show its history. */
@NullMarked
package io.formlock.console.editor;

import org.jspecify.annotations.NullMarked;
