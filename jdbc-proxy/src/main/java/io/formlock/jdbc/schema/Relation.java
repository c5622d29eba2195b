package io.formlock.jdbc.schema;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table or view as the catalog describes it.
 *
 * @param columns in the order of {@code *}, the invisible ones among them; none for a hidden view
 * @param keys the primary key, if any, then the unique keys that cover all rows and whole columns
 * @param definition a view's query, to be read with the session's syntax and search path; its
 *     outputs are {@code columns}, by position. {@link Definition#NONE} for a table
 * @param ancestors the tables that this one is a partition or child of, the nearest first
 * @param descendants this table's partitions and children, and theirs
 * @param identity differs once the table has been dropped and made again; empty if the database
 *     cannot tell
 */
public record Relation(
    RelationName name,
    Kind kind,
    List<Column> columns,
    List<Key> keys,
    Definition definition,
    List<RelationName> ancestors,
    List<RelationName> descendants,
    String identity,
    Set<Trait> traits) {

  /** What sets a table apart from an ordinary one. */
  public enum Trait {
    /** Its descendants are partitions, and its keys are unique across them. */
    PARTITIONED,
    /** Its storage engine has no snapshots, row locks or rollback. */
    NO_TRANSACTIONS
  }

  /** An ordinary one. */
  public Relation(
      RelationName name,
      Kind kind,
      List<Column> columns,
      List<Key> keys,
      Definition definition,
      List<RelationName> ancestors,
      List<RelationName> descendants,
      String identity) {
    this(name, kind, columns, keys, definition, ancestors, descendants, identity, Set.of());
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** What a relation is. */
  public enum Kind {
    TABLE,
    /** A table whose rows belong to one connection. */
    TEMPORARY,
    VIEW,
    MATERIALIZED_VIEW
  }

  /** Columns whose values tell rows apart, unless one of them is NULL. */
  public record Key(List<String> columns, boolean primary) {}

  /** Whether its rows come from a query: true of a materialized view too. */
  public boolean isView() {
    return kind == Kind.VIEW || kind == Kind.MATERIALIZED_VIEW;
  }

  /** The column with exactly this stored name. */
  public Optional<Column> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The names of the primary key's columns; empty if it has none. */
  public List<String> primaryKey() {
    return keys.isEmpty() || !keys.get(0).primary() ? List.of() : keys.get(0).columns();
  }
}
