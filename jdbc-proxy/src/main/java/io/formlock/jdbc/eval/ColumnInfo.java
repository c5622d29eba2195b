package io.formlock.jdbc.eval;

import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;

/** What a result set's metadata says of one column. */
public record ColumnInfo(
    String label,
    String name,
    Table table,
    int jdbcType,
    String typeName,
    String className,
    int precision,
    int scale,
    int displaySize,
    int nullable,
    boolean signed,
    boolean caseSensitive,
    boolean autoIncrement) {

  /** Where a column comes from; all empty for an expression. */
  public record Table(String catalog, String schema, String name) {
    public static final Table NONE = new Table("", "", "");
  }

  /** Copies the description, which H2 no longer gives once its result set is closed. */
  public static ColumnInfo of(ResultSetMetaData real, int i) throws SQLException {
    return new ColumnInfo(
        real.getColumnLabel(i),
        real.getColumnName(i),
        new Table(real.getCatalogName(i), real.getSchemaName(i), real.getTableName(i)),
        real.getColumnType(i),
        real.getColumnTypeName(i),
        real.getColumnClassName(i),
        real.getPrecision(i),
        real.getScale(i),
        real.getColumnDisplaySize(i),
        real.isNullable(i),
        real.isSigned(i),
        real.isCaseSensitive(i),
        real.isAutoIncrement(i));
  }

  /** The description of a value that the JVM has worked out. It has no name yet. */
  public static ColumnInfo made(Type type, int jdbcType, String typeName, Class<?> javaType) {
    int precision =
        type.precision() == 0 && type.kind().isText() ? Integer.MAX_VALUE : type.precision();
    return new ColumnInfo(
        "",
        "",
        Table.NONE,
        jdbcType,
        typeName,
        javaType.getName(),
        precision,
        type.scale(),
        precision == 0 ? Integer.MAX_VALUE : precision,
        ResultSetMetaData.columnNullableUnknown,
        type.kind().isNumber(),
        type.kind().isText(),
        false);
  }

  /** The description of a worked-out value under the usual JDBC type and class of its kind. */
  public static ColumnInfo made(Type type, String typeName) {
    return switch (type.kind()) {
      case BOOLEAN -> made(type, Types.BOOLEAN, typeName, Boolean.class);
      case SMALLINT -> made(type, Types.SMALLINT, typeName, Integer.class);
      case INTEGER -> made(type, Types.INTEGER, typeName, Integer.class);
      case BIGINT -> made(type, Types.BIGINT, typeName, Long.class);
      case DECIMAL -> made(type, Types.NUMERIC, typeName, BigDecimal.class);
      case DOUBLE -> made(type, Types.DOUBLE, typeName, Double.class);
      case CHAR -> made(type, Types.CHAR, typeName, String.class);
      case DATE -> made(type, Types.DATE, typeName, java.sql.Date.class);
      case TIMESTAMP, ZONED -> made(type, Types.TIMESTAMP, typeName, Timestamp.class);
      default -> made(type, Types.VARCHAR, typeName, String.class);
    };
  }

  /** The kind that its JDBC type usually means. */
  public TypeKind usualKind(boolean mayBeText) {
    return switch (jdbcType) {
      case Types.NULL -> TypeKind.NULL;
      case Types.BOOLEAN -> TypeKind.BOOLEAN;
      case Types.TINYINT, Types.SMALLINT -> TypeKind.SMALLINT;
      case Types.INTEGER -> TypeKind.INTEGER;
      case Types.BIGINT -> TypeKind.BIGINT;
      case Types.NUMERIC, Types.DECIMAL -> TypeKind.DECIMAL;
      case Types.DOUBLE -> TypeKind.DOUBLE;
      case Types.CHAR, Types.NCHAR -> mayBeText ? TypeKind.CHAR : TypeKind.OTHER;
      case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.CLOB, Types.NCLOB ->
          mayBeText ? TypeKind.VARCHAR : TypeKind.OTHER;
      case Types.DATE -> TypeKind.DATE;
      case Types.TIMESTAMP -> TypeKind.TIMESTAMP;
      default -> TypeKind.OTHER;
    };
  }

  /** The same column under other names. */
  public ColumnInfo named(String newLabel, String newName) {
    return new ColumnInfo(
        newLabel,
        newName,
        table,
        jdbcType,
        typeName,
        className,
        precision,
        scale,
        displaySize,
        nullable,
        signed,
        caseSensitive,
        autoIncrement);
  }

  /** The description of an expression that gives this column's values, or NULL. */
  public ColumnInfo derived() {
    return new ColumnInfo(
        label,
        name,
        Table.NONE,
        jdbcType,
        typeName,
        className,
        precision,
        scale,
        displaySize,
        ResultSetMetaData.columnNullableUnknown,
        signed,
        caseSensitive,
        false);
  }
}
