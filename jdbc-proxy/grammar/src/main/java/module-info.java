/** The driver's lexer, syntax tree and parser. Nothing here is for applications. */
// The modules that it is exported to are built later, and Calcite has no descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module io.formlock.grammar {
  requires calcite.core;
  requires com.google.common;
  requires java.sql;
  requires static org.jspecify;

  exports io.formlock.jdbc.sql.grammar to
      io.formlock.jdbc;
  exports io.formlock.jdbc.sql.lex to
      io.formlock.jdbc,
      io.formlock.operations;
  exports io.formlock.jdbc.sql.tree to
      io.formlock.jdbc;
}
