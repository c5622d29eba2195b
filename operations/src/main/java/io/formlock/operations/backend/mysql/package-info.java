/** Operations on MySQL, where it differs from MariaDB. Internal. */
@NullMarked
package io.formlock.operations.backend.mysql;

import org.jspecify.annotations.NullMarked;
