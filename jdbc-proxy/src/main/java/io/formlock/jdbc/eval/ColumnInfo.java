package io.formlock.jdbc.eval;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;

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
  static ColumnInfo made(Type type, int jdbcType, String typeName, Class<?> javaType) {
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
