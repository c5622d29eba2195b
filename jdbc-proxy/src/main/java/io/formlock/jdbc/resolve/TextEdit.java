package io.formlock.jdbc.resolve;

import io.formlock.jdbc.sql.parse.Span;

/** Text to send in place of a stretch of the statement, which is empty for an insertion. */
public record TextEdit(Span span, String text) {
  static TextEdit insertion(int offset, String text) {
    return new TextEdit(new Span(offset, offset), text);
  }
}
