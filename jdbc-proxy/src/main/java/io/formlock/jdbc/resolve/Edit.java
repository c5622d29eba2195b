package io.formlock.jdbc.resolve;

import io.formlock.jdbc.sql.parse.Span;

/** Text to send in place of a stretch of the statement, which is empty for an insertion. */
public record Edit(Span span, String text) {
  static Edit insertion(int offset, String text) {
    return new Edit(new Span(offset, offset), text);
  }
}
