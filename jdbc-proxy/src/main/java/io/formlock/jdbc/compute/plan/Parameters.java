package io.formlock.jdbc.compute.plan;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The plaintext of a statement's parameters. */
public interface Parameters {
  @Nullable Object get(int index) throws SQLException;
}
