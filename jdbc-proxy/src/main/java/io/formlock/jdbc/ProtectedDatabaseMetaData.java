package io.formlock.jdbc;

import io.formlock.jdbc.engine.DecryptedRows;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The real driver's metadata, its URL and names too: frameworks choose their dialect by them. */
final class ProtectedDatabaseMetaData extends ForwardingDatabaseMetaData {
  private final ProtectedConnection connection;
  private final DatabaseMetaData real;

  ProtectedDatabaseMetaData(ProtectedConnection connection, DatabaseMetaData real) {
    this.connection = connection;
    this.real = real;
  }

  @Override
  DatabaseMetaData delegate() {
    return real;
  }

  @Override
  ProtectedConnection connection() {
    return connection;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  @Nullable Object guard(@Nullable Object result) throws SQLException {
    return result instanceof ResultSet rows
        ? ProtectedResultSet.unplanned(connection, DecryptedRows.plain(connection.executor(), rows))
        : null;
  }
}
