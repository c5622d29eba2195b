/**
 * The JDBC driver and the DataSource wrapper, through which a database holds only ciphertext.
 *
 * <p>The objects that an application gets from them are the {@code Protected} classes. Each extends
 * a {@code Forwarding} class that is written during the build, and has the methods that do
 * something.
 */
@NullMarked
package io.formlock.jdbc;

import org.jspecify.annotations.NullMarked;
