package io.formlock.jdbc.schema;

/** One column of a named foreign key, with the column that it refers to. */
public record ForeignKey(
    String name,
    RelationName child,
    String childColumn,
    RelationName parent,
    String parentColumn) {}
