/** Operations on PostgreSQL. Internal. */
@NullMarked
package io.formlock.operations.backend.postgres;

import org.jspecify.annotations.NullMarked;
