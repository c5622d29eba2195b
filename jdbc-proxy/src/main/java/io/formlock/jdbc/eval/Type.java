package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.CollatingDialect;
import io.formlock.jdbc.dialect.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * The type of an expression.
 *
 * @param precision a number's digits or a text's length; 0 if it is not known
 * @param scale the digits after the point of a number or of a time's seconds
 * @param rules for text from a column, what decides its collation; null for the default
 * @param origin how the database described the column whose values these are, unchanged
 */
public record Type(
    TypeKind kind, int precision, int scale, @Nullable Rules rules, @Nullable ColumnInfo origin) {
  public static final Type NULL = of(TypeKind.NULL);
  public static final Type BOOLEAN = of(TypeKind.BOOLEAN, 1, 0);
  public static final Type INTEGER = of(TypeKind.INTEGER, 10, 0);
  public static final Type BIGINT = of(TypeKind.BIGINT, 19, 0);
  public static final Type DOUBLE = of(TypeKind.DOUBLE);
  public static final Type DATE = of(TypeKind.DATE);
  public static final Type INTERVAL = of(TypeKind.INTERVAL);

  /**
   * A text column's type name and collation, as the catalog spells them.
   *
   * @param explicit whether COLLATE or BINARY gave it, which overrules any column's
   */
  public record Rules(String type, String collation, boolean explicit) {
    /** MariaDB's operator BINARY, whose result can be compared but is no longer text. */
    static final Rules BYTES = new Rules("", "binary", true);

    public Rules(String type, String collation) {
      this(type, collation, false);
    }

    /** Stands for a collation that cannot be told from the statement. */
    public static final Rules UNKNOWN = new Rules("", "?");

    /** Leaves out the type's name unless it decides how text is compared. */
    public static Rules of(String type, String collation, Dialect dialect) {
      boolean folded =
          dialect instanceof CollatingDialect collating && collating.collations().ignoresCase(type);
      return new Rules(folded ? type : "", collation);
    }
  }

  public static Type of(TypeKind kind) {
    return of(kind, 0, 0);
  }

  public static Type of(TypeKind kind, int precision, int scale) {
    return new Type(kind, precision, scale, null, null);
  }

  public static Type text(TypeKind kind, @Nullable Rules rules) {
    return new Type(kind, 0, 0, rules, null);
  }

  /** An integer type with as many digits as it can hold. */
  public static Type integer(TypeKind kind) {
    return of(kind, kind == TypeKind.BIGINT ? 19 : kind == TypeKind.INTEGER ? 10 : 5, 0);
  }

  /** The same type, described otherwise. */
  public Type withOrigin(ColumnInfo info) {
    return new Type(kind, precision, scale, rules, info);
  }

  public boolean isBytes() {
    return Rules.BYTES.equals(rules);
  }

  /** H2's DECFLOAT, which is compared and shown but takes no part in arithmetic. */
  public boolean isDecimalFloat() {
    return origin != null && origin.typeName().equals("DECFLOAT");
  }

  /** A YEAR, which is a small number that drivers show as a date. */
  public boolean isYear() {
    return origin != null && origin.typeName().equals("YEAR");
  }

  /** PostgreSQL's {@code timestamptz}, as a column gives it. */
  boolean isInstant() {
    return origin != null && origin.typeName().equals("timestamptz");
  }

  /** MariaDB's drivers show a TINYINT(1) as a boolean, but not an expression of one. */
  public boolean isBooleanColumn() {
    return origin != null && origin.className().equals(Boolean.class.getName());
  }

  public boolean isUnsigned() {
    return origin != null && origin.typeName().contains("UNSIGNED");
  }
}
