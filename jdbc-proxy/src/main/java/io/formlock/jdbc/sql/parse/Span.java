package io.formlock.jdbc.sql.parse;

/** A stretch of SQL text, from the offset {@code start} up to but not including {@code end}. */
public record Span(int start, int end) {}
