/** Runs the plan of a computed statement, on the application's connection and within a budget. */
@NullMarked
package io.formlock.jdbc.compute.run;

import org.jspecify.annotations.NullMarked;
