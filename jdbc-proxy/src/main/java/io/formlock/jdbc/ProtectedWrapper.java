package io.formlock.jdbc;

import io.formlock.jdbc.engine.DecryptedRows;
import io.formlock.jdbc.error.Errors;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** What all wrappers share: none of them gives out an object that leads to the real connection. */
abstract class ProtectedWrapper implements Wrapper {
  /** The real driver's object. */
  abstract Object delegate();

  abstract ProtectedConnection connection();

  @Override
  public final boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || VendorView.offers(this, type);
  }

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this)) {
      return type.cast(this);
    } else if (VendorView.offers(this, type)) {
      return VendorView.of(this, type);
    }
    throw Errors.refused(
        "unwrapping to " + type.getName() + " would let values pass unencrypted",
        "Open a connection of the database's own driver for work on unprotected tables.");
  }

  /** Wraps what the real driver returned, if it has a way back to its connection. */
  @Nullable Object guard(@Nullable Object result) throws SQLException {
    if (result instanceof ResultSet rows && !(result instanceof ProtectedWrapper)) {
      return ProtectedResultSet.unplanned(
          connection(), DecryptedRows.ofCursor(connection().executor(), rows));
    }
    return result instanceof Array array && !(result instanceof ProtectedWrapper)
        ? new ProtectedArray(connection(), array)
        : result;
  }

  /** Undoes {@link #guard} for an array that goes back in, since drivers know their own best. */
  @SuppressWarnings("unchecked") // T is Array or Object.
  static <T extends @Nullable Object> T real(T argument) {
    return argument instanceof ProtectedArray array ? (T) array.delegate() : argument;
  }

  static SQLException unclassified(String method) {
    return Errors.refused(
        method + " is not known to keep protected values encrypted",
        "Use a connection of the database's own driver for it.");
  }

  /** The real object has only ever seen ciphertext, so its description is safe. */
  @Override
  public String toString() {
    return delegate().toString();
  }
}
