package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Literals;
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
 * @param origin tells servers, users and connections with temporary tables apart
 */
public record Session(
    Dialect dialect,
    Syntax syntax,
    Naming naming,
    List<String> searchPath,
    String database,
    Origin origin) {
  /**
   * Whose session it is. No part holds a password.
   *
   * @param catalog is the same for all sessions that one DDL statement can affect, whoever their
   *     users are and however they reached the server
   * @param login tells users apart, and the ways to a server
   * @param temporaryTables differs between connections, and as their temporary tables come and go;
   *     empty if there has been none
   */
  public record Origin(String catalog, String login, String temporaryTables) {}

  /** The same session, reading its text by other rules. */
  public Session with(Syntax other) {
    return new Session(dialect, other, naming, searchPath, database, origin);
  }

  /** Whether both seek names in the same schemas of one server, as the same user. */
  public boolean isSamePlace(Session other) {
    return searchPath.equals(other.searchPath)
        && origin.catalog.equals(other.origin.catalog)
        && origin.login.equals(other.origin.login);
  }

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

  /** A stored name as SQL text, quoted. */
  public String quote(String name) {
    return Literals.name(name, syntax);
  }

  /** A relation's name as SQL text, qualified and quoted. */
  public String quote(RelationName relation) {
    return quote(relation.schema()) + "." + quote(relation.name());
  }
}
