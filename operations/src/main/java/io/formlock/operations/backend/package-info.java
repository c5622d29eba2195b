/** What operations need of a database. Each answers in a package below this one. Internal. */
@NullMarked
package io.formlock.operations.backend;

import org.jspecify.annotations.NullMarked;
