package io.formlock.jdbc.resolve;

/** A plan with the catalog's answers that it rests on. Threads and connections may share it. */
public record Planned<T>(T value, Basis basis) {
  /** The answers, which only the catalog that gave them can read. */
  public interface Basis {}
}
