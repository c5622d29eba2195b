package io.formlock.jdbc.sql.lex;

/** The database families whose SQL the driver understands. */
public enum Product {
  H2,
  POSTGRESQL,
  /** MariaDB and MySQL. */
  MYSQL
}
