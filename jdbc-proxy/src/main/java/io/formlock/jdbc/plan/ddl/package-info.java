/** Checks CREATE, ALTER and RENAME against the protected columns that they touch. */
@NullMarked
package io.formlock.jdbc.plan.ddl;

import org.jspecify.annotations.NullMarked;
