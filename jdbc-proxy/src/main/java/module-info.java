/** Formlock's JDBC driver. */
// Formlock's other modules are built later, and Calcite has no descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module io.formlock.jdbc {
  requires transitive io.formlock;
  requires transitive java.sql;
  requires calcite.core;
  requires com.github.benmanes.caffeine;
  requires com.google.common;
  requires io.formlock.grammar;
  requires java.sql.rowset;
  requires static com.zaxxer.hikari;

  exports io.formlock.jdbc;
  exports io.formlock.jdbc.metrics;
  exports io.formlock.jdbc.compute.plan to
      io.formlock.operations;
  exports io.formlock.jdbc.dialect to
      io.formlock.console,
      io.formlock.operations,
      io.formlock.spring;
  exports io.formlock.jdbc.dialect.h2 to
      io.formlock.operations;
  exports io.formlock.jdbc.dialect.mariadb to
      io.formlock.operations;
  exports io.formlock.jdbc.dialect.mysql to
      io.formlock.operations;
  exports io.formlock.jdbc.dialect.postgres to
      io.formlock.operations;
  exports io.formlock.jdbc.engine to
      io.formlock.operations,
      io.formlock.spring;
  exports io.formlock.jdbc.error to
      io.formlock.console,
      io.formlock.operations,
      io.formlock.spring;
  exports io.formlock.jdbc.ledger to
      io.formlock.cli,
      io.formlock.console,
      io.formlock.operations;
  exports io.formlock.jdbc.plan to
      io.formlock.operations;
  exports io.formlock.jdbc.resolve to
      io.formlock.operations;
  exports io.formlock.jdbc.schema to
      io.formlock.console,
      io.formlock.operations;
  exports io.formlock.jdbc.value to
      io.formlock.operations;

  uses io.formlock.jdbc.dialect.Dialect;
  uses java.sql.Driver;

  provides java.sql.Driver with
      io.formlock.jdbc.FormlockDriver;
  provides io.formlock.jdbc.dialect.Dialect with
      io.formlock.jdbc.dialect.h2.H2Dialect,
      io.formlock.jdbc.dialect.mariadb.MariaDbDialect,
      io.formlock.jdbc.dialect.mysql.MySqlDialect,
      io.formlock.jdbc.dialect.postgres.PostgresDialect;
}
