package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a string of SQL means on a connection. Connections whose sessions are equal
 * can share plans.
 *
 * @param syntax the settings that change how its text is read
 * @param naming how names are folded and compared
 * @param searchPath the schemas in which an unqualified name is sought, in order; on MariaDB and
 *     MySQL the current database, if there is one
 * @param database the current database; empty on MariaDB and MySQL, where it is a schema
 * @param origin tells servers and users apart, and a connection that has temporary tables from all
 *     others; it holds no password
 */
public record Session(
    Dialect dialect,
    Syntax syntax,
    Naming naming,
    List<String> searchPath,
    String database,
    String origin) {

  /** With the dialect that has this syntax. */
  public Session(
      Syntax syntax, Naming naming, List<String> searchPath, String database, String origin) {
    this(Dialects.of(syntax), syntax, naming, searchPath, database, origin);
  }

  static final String TEMPORARY_TABLES_OF = " with the temporary tables of connection ";

  /** Every statement is looked up by its session, and these parts tell nearly all apart. */
  @Override
  public int hashCode() {
    return 31 * origin.hashCode() + database.hashCode() + searchPath.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Session that
        && origin.equals(that.origin)
        && database.equals(that.database)
        && searchPath.equals(that.searchPath)
        && syntax.equals(that.syntax)
        && naming.equals(that.naming);
  }

  /** The origin without the connection's temporary tables. */
  public String server() {
    int end = origin.indexOf(TEMPORARY_TABLES_OF);
    return end < 0 ? origin : origin.substring(0, end);
  }

  public Product product() {
    return syntax.product();
  }

  /** A stored name as SQL text, quoted. */
  public String quote(String name) {
    return Literals.name(name, syntax);
  }

  /** A relation's name as SQL text, qualified and quoted. */
  public String quote(RelationName relation) {
    return quote(relation.schema()) + "." + quote(relation.name());
  }
}
