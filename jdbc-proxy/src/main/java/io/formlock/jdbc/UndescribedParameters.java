package io.formlock.jdbc;

import io.formlock.jdbc.error.Errors;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;

/**
 * The parameters of a computed statement, which the database never sees whole and so cannot
 * describe. Spring and MyBatis ask before they bind, and take {@link Types#NULL} for "no type".
 */
record UndescribedParameters(int count) implements ParameterMetaData {
  @Override
  public int getParameterCount() {
    return count;
  }

  @Override
  public int isNullable(int index) throws SQLException {
    return of(index, parameterNullableUnknown);
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return of(index, false);
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return of(index, 0);
  }

  @Override
  public int getScale(int index) throws SQLException {
    return of(index, 0);
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return of(index, Types.NULL);
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return of(index, "NULL");
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return of(index, Object.class.getName());
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    return of(index, parameterModeIn);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw Errors.misuse("this metadata is no " + type.getName() + ".", "HY000");
    }
    return type.cast(this);
  }

  private <T> T of(int index, T answer) throws SQLException {
    if (index < 1 || index > count) {
      throw Errors.misuse("the statement has no parameter " + index + ".", "07009");
    }
    return answer;
  }
}
