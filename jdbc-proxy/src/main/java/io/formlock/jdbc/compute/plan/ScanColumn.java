package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.schema.Column;
import org.jspecify.annotations.Nullable;

/** A column or expression that the database selects. */
public final class ScanColumn extends Symbol {
  /** The catalog's column; null for an expression. */
  public final @Nullable Column column;

  public final Type.@Nullable Rules rules;
  public final boolean isProtected;

  /**
   * Its kind, where the database would tell another: a time with a zone that was asked for by the
   * session's clock, or a bare NULL.
   */
  public final @Nullable TypeKind knownKind;

  ScanColumn(
      @Nullable Column column,
      Type.@Nullable Rules rules,
      boolean isProtected,
      @Nullable TypeKind knownKind) {
    this.column = column;
    this.rules = rules;
    this.isProtected = isProtected;
    this.knownKind = knownKind;
  }
}
