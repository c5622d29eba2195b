package io.formlock.jdbc.schema;

import java.util.Set;

/**
 * Something that a name stands for, in just enough detail to tell where it can lead.
 *
 * @param name for a schema, its name with an empty schema
 * @param mentions the names, of schemas too, that its definition uses or that it inherits from or
 *     to; it may hold words that are not names
 * @param definition a routine's code, or why a routine or a view could lead anywhere
 */
public record Listing(RelationName name, Kind kind, Set<String> mentions, Definition definition) {
  public Listing(RelationName name, Kind kind, Set<String> mentions) {
    this(name, kind, mentions, Definition.NONE);
  }

  /** What a name can stand for. */
  public enum Kind {
    SCHEMA,
    TABLE,
    /** A view or a synonym. */
    VIEW,
    ROUTINE,
    /** An operator that a user has defined. It mentions its function. */
    OPERATOR,
    /** What rewrites a write to the relation of this name. Its text is insert, update or delete. */
    RULE
  }
}
