/**
 * Plans a statement that needs plaintext: the pieces that the database is sent, and a tree of
 * operators for the rest. Only this package can change a plan, and it does not once it is made.
 */
@NullMarked
package io.formlock.jdbc.compute.plan;

import org.jspecify.annotations.NullMarked;
