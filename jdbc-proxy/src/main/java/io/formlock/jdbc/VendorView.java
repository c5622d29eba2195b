package io.formlock.jdbc;

import io.formlock.jdbc.error.Errors;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Array;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The harmless part of a client driver's own interfaces, such as notifications. The rest could move
 * plaintext past the driver, and is refused.
 */
final class VendorView {

  private VendorView() {}

  static boolean offers(ProtectedWrapper owner, Class<?> type) throws SQLException {
    return owner.connection().executor().harmlessMethods(type).isPresent()
        && owner.delegate() instanceof Wrapper wrapper
        && wrapper.isWrapperFor(type);
  }

  static <T> T of(ProtectedWrapper owner, Class<T> type) throws SQLException {
    T real = ((Wrapper) owner.delegate()).unwrap(type);
    Predicate<String> harmless = owner.connection().executor().harmlessMethods(type).orElseThrow();
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (view, method, arguments) -> guarded(owner, call(real, harmless, method, arguments))));
  }

  private static @Nullable Object guarded(ProtectedWrapper owner, @Nullable Object result) {
    return result instanceof Array array ? new ProtectedArray(owner.connection(), array) : result;
  }

  private static @Nullable Object call(
      Object real, Predicate<String> harmless, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (!harmless.test(method.getName())) {
      SQLException refusal =
          Errors.refused(
              method.getName() + " would let values pass unencrypted",
              "Use a batch of INSERT statements, or a connection of the database's own driver for"
                  + " unprotected tables.");
      throw List.of(method.getExceptionTypes()).contains(SQLException.class)
          ? refusal
          : new UnsupportedOperationException(refusal.getMessage(), refusal);
    }
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
