/** Finds the columns that a policy or a ledger names. Internal. */
@NullMarked
package io.formlock.operations.survey;

import org.jspecify.annotations.NullMarked;
