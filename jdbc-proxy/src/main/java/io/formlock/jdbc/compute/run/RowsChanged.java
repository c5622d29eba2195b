package io.formlock.jdbc.compute.run;

import java.sql.SQLException;

/** The driver has found that rows changed after it read them. Nothing has been written. */
final class RowsChanged extends SQLException {
  private static final long serialVersionUID = 1L;
}
