package io.formlock.jdbc.value;

import io.formlock.format.ValueType;
import io.formlock.jdbc.schema.Column;
import java.sql.Types;

/** The SQL type that a format's strings have in a particular column. */
enum ValueForm {
  TEXT,
  INTEGER,
  DECIMAL,
  DATE,
  TIMESTAMP,
  BYTES,
  UUID,
  /** A type such as inet, which is read and written as text. */
  VENDOR;

  static ValueForm of(ValueType type) {
    return valueOf(type.name());
  }

  static ValueForm of(Column.Type type) {
    return switch (type.jdbcType()) {
      case Types.CHAR, Types.VARCHAR -> TEXT;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
      case Types.NUMERIC -> DECIMAL;
      case Types.DATE -> DATE;
      case Types.TIMESTAMP -> TIMESTAMP;
      case Types.BINARY, Types.VARBINARY -> BYTES;
      default -> type.name().equals("uuid") ? UUID : VENDOR;
    };
  }
}
