/** Operations on H2. Internal. */
@NullMarked
package io.formlock.operations.backend.h2;

import org.jspecify.annotations.NullMarked;
