package io.formlock.jdbc.eval;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a value, a row or a key takes. It errs on the high side. */
public final class HeapSize {
  /** An entry of a hash table, with its share of the table while that grows. */
  public static final int ENTRY = 64;

  private HeapSize() {}

  public static long of(@Nullable Object value) {
    if (value == null) {
      return 0;
    } else if (value instanceof String text) {
      return ofText(text.length());
    } else if (value instanceof Long) {
      return 24;
    } else if (value instanceof Object[] row) {
      long size = 32 + 4L * row.length;
      for (Object each : row) {
        size += of(each);
      }
      return size;
    } else if (value instanceof byte[] bytes) {
      return 16L + bytes.length;
    } else if (value instanceof BigDecimal number) {
      return number.precision() < 19 ? 40 : 104L + number.precision() / 2;
    } else if (value instanceof DriverValue foreign) {
      // An object of the driver's, such as an array or a JSON value, holds about what its text
      // does.
      long text = of(foreign.text());
      return 96 + text + (foreign.object() instanceof byte[] bytes ? of(bytes) : text);
    } else if (value instanceof List<?> list) {
      return 32 + of(list.toArray());
    } else if (value instanceof Bytes key) {
      return 16 + of(key.array());
    }
    return value instanceof LocalDateTime ? 72 : 56;
  }

  public static long ofText(long characters) {
    return 40 + 2 * characters;
  }
}
