/** The configuration file, and the files and databases that it gives the console. */
@NullMarked
package io.formlock.console.config;

import org.jspecify.annotations.NullMarked;
