/** Operations on MariaDB. Internal. */
@NullMarked
package io.formlock.operations.backend.mariadb;

import org.jspecify.annotations.NullMarked;
