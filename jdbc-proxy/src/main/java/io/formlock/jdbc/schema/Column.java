package io.formlock.jdbc.schema;

import java.sql.Types;
import java.util.Set;

/**
 * A column as the catalog describes it. A domain is described by the type beneath it.
 *
 * @param name as stored
 * @param type what it can hold
 * @param traits what else is true of it
 */
public record Column(String name, Type type, Set<Trait> traits) {
  /** The width of a type that sets no limit. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /**
   * A column's type.
   *
   * @param jdbcType one of these {@link Types}: CHAR (padded), VARCHAR (any other text, CLOB and
   *     TEXT too), TINYINT, SMALLINT, INTEGER, BIGINT, NUMERIC, DATE, TIMESTAMP (without a zone),
   *     BINARY (padded), VARBINARY, or OTHER for all the rest
   * @param name the type's bare name in lower case, such as {@code varchar}, {@code uuid} or {@code
   *     mediumint}
   * @param declared the type as a column definition spells it, such as {@code varchar(40)}
   * @param width the most characters or bytes, the digits of a NUMERIC, or the bits of an integer.
   *     H2 counts characters in UTF-16 units, and MariaDB's TEXT types count bytes
   * @param scale the digits after the point of a NUMERIC or of a TIMESTAMP's seconds
   * @param charset the database's name for the character set, in lower case; empty if not text
   * @param characters what that set holds; all of Unicode if not text
   * @param collation the database's name for the collation; empty if not text
   * @param loose whether the collation can equate different strings, trailing spaces aside
   */
  public record Type(
      int jdbcType,
      String name,
      String declared,
      int width,
      int scale,
      String charset,
      CharacterSet characters,
      String collation,
      boolean loose) {

    public boolean isText() {
      return jdbcType == Types.CHAR || jdbcType == Types.VARCHAR;
    }

    /** Whether this is CHAR, which pads values with spaces or strips them. */
    public boolean padded() {
      return jdbcType == Types.CHAR;
    }

    public boolean unsigned() {
      return declared.contains("unsigned");
    }
  }

  /** Something that is true of a column. */
  public enum Trait {
    NOT_NULL,
    /** Left out of {@code *} and of an insert that lists no columns. */
    INVISIBLE,
    /** It has a default other than NULL or the empty string, its own or its domain's. */
    DEFAULT,
    IDENTITY,
    GENERATED,
    /** The database sets it whenever the row is updated. */
    ON_UPDATE,
    /** It is part of a primary key or a unique index. */
    UNIQUE,
    /** It leads an index that is not unique, which is all that MariaDB asks of a referenced one. */
    INDEXED,
    /** Its type is a domain. */
    DOMAIN;

    public void addTo(Set<Trait> traits, boolean holds) {
      if (holds) {
        traits.add(this);
      }
    }
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether {@code *} leaves this column out. */
  public boolean invisible() {
    return is(Trait.INVISIBLE);
  }
}
