package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TextEquality;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.Policy;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a planner may ask about one connection's database. Answers come from a short lease where
 * they can and from the database where they must, and each is noted, so that a plan goes stale
 * exactly when an answer that it rests on has changed.
 *
 * <p>Ask nothing about a statement that names no relation, such as {@code ROLLBACK}, {@code SET
 * TRANSACTION}, {@code SHOW WARNINGS} or {@code SELECT FOUND_ROWS()}: a query before it could
 * change its meaning.
 */
public interface Catalog {
  Session session() throws SQLException;

  /** The database's rules for comparing text, which it is asked for when they are first needed. */
  TextEquality collations();

  /** The policy in force, for questions about tables that do not exist yet. */
  Policy policy();

  /**
   * Whether any of a statement's words could name, in any schema, a table with a protected column,
   * or a view, synonym, parent, child or routine that leads to one.
   *
   * @param words all the statement's identifiers and keywords
   * @param tables those of them that stand where a relation's name would, such as after FROM or
   *     INTO; that such a name does not exist is never taken from the lease
   */
  boolean mayReach(Collection<Identifier> words, Collection<Identifier> tables) throws SQLException;

  /** Whether a function or procedure of this name, qualified or not, leads to a protected table. */
  boolean routineMayReach(List<Identifier> name) throws SQLException;

  /** Whether a routine that the plan being made has come across may change how SQL is read. */
  boolean hasMetSettingCode();

  /**
   * Whether this database has code that can change the search path, and any of these bare names
   * would then mean something else.
   */
  boolean codeCouldRedirect(Collection<Identifier> names) throws SQLException;

  /** The code of each function and procedure of this name. */
  List<Definition> routineBodies(List<Identifier> name) throws SQLException;

  /**
   * The table or view that a name of one, two or three parts resolves to, through synonyms. Empty
   * only if the database has just said that there is none.
   */
  Optional<Relation> relation(List<Identifier> name) throws SQLException;

  /**
   * A table's protected columns by their stored names, in the table's order; none for a view. A
   * column that the policy has dropped but that is still encrypted is among them.
   *
   * @throws SQLException if the table's rows would not all be protected alike, as when the policy
   *     names a child's column and not its parent's
   */
  Map<String, ProtectedColumn> protectedColumns(Relation table) throws SQLException;

  /**
   * The same for a query or a write, with any column that may be an encrypted one that another
   * client has renamed. A statement that uses such a column is refused when it is to run.
   */
  Map<String, ProtectedColumn> columnsToGuard(Relation table) throws SQLException;

  /**
   * Refuses an insert or update that could store plaintext by a typo or a rename: the table lacks a
   * column that the policy names, or one of the columns written is not protected but has the name
   * of a column whose table is missing. Also refuses a table whose protected column has a default.
   *
   * @param columns the stored names of the columns that get a value
   */
  void checkWrite(Relation table, Collection<String> columns) throws SQLException;

  /**
   * Gives up the lease, so that the next answers come from the database. Call it and plan once more
   * before refusing a statement for a column that a table does not have.
   */
  void lookAgain();

  /** Runs a planner and notes the answers that it is given. Calls may nest. */
  <T> Planned<T> plan(Work<T> planner) throws SQLException;

  /**
   * Whether the answers that something was planned on still hold for this connection: a clock read
   * while their lease lasts. Inside {@link #plan}, they become part of the outer plan's basis.
   */
  boolean isCurrent(Planned<?> planned) throws SQLException;
}
