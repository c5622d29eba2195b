package io.formlock.jdbc;

import java.sql.Array;

/** An array whose result sets do not lead to the real connection. */
final class ProtectedArray extends ForwardingArray {
  private final ProtectedConnection connection;
  private final Array real;

  ProtectedArray(ProtectedConnection connection, Array real) {
    this.connection = connection;
    this.real = real;
  }

  @Override
  Array delegate() {
    return real;
  }

  @Override
  ProtectedConnection connection() {
    return connection;
  }
}
