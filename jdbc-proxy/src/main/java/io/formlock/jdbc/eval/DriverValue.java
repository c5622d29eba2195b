package io.formlock.jdbc.eval;

import org.jspecify.annotations.Nullable;

/**
 * A value that is carried as the database's driver gave it.
 *
 * @param object what {@code getObject} gave
 * @param text what {@code getString} gave
 * @param natural the same value as typed getters give it, if that does not follow from the object:
 *     a class of {@code java.time}, a year's number or a blob's bytes
 * @param order a key that sorts and equates as the value does, if one is known
 */
public record DriverValue(
    Object object, @Nullable String text, @Nullable Object natural, @Nullable Comparable<?> order) {

  /** Leaves the value out, because it may be plaintext. */
  @Override
  public String toString() {
    return "a value";
  }
}
