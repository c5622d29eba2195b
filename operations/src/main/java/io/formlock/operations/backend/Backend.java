package io.formlock.operations.backend;

import io.formlock.FormlockException;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.schema.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * All that operations know of one database, beyond the driver's {@link Dialect}. Each implements
 * this in its own package, and is listed in META-INF/services. No method has a default.
 */
public interface Backend {
  static List<Backend> all() {
    return ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }

  /** The backend of a session's database. */
  static Backend of(Session session) {
    Dialect dialect = session.dialect();
    return all().stream()
        .filter(backend -> backend.dialect().name().equals(dialect.name()))
        .findFirst()
        .orElseThrow(() -> new FormlockException("this is not supported on " + dialect.name()));
  }

  Dialect dialect();

  /** Connects to a database that exists. The properties may be added to. */
  Connection connect(String url, Properties properties) throws SQLException;

  /** The fetch size at which a result is read about so many rows at a time, and never whole. */
  int streamingFetchSize(Connection connection, int rows) throws SQLException;

  /** The clause that ends a query after some rows. */
  String limit(int rows);

  /**
   * A quoted column that holds neither text nor bytes, so that it is read as the server spells it.
   */
  String asSpelled(String column);

  /** Gives a literal a column's type and collation, so that it compares as a stored value. */
  String typed(String literal, Column.Type type, Session session);

  /** The code in at least these schemas, read at a cost that does not depend on the policy. */
  List<DatabaseCode> code(Sql sql, Set<String> schemas) throws SQLException;

  RowReplacer rowReplacer(Inspector inspector) throws SQLException;
}
