/** Tables, views and columns, as the catalog describes them. */
@NullMarked
package io.formlock.jdbc.schema;

import org.jspecify.annotations.NullMarked;
