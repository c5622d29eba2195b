package io.formlock.console.studio;

import io.formlock.FormlockException;
import io.formlock.console.web.Words;
import io.formlock.regex.RegexException;

/** What is wrong with a format, and for a pattern, its text around the character at fault. */
record FormatError(String message, String before, String marked, String after) {
  private static final int CONTEXT = 60;

  static FormatError of(FormlockException failure) {
    if (!(failure instanceof RegexException regex)) {
      return new FormatError(Words.failure(failure), "", "", "");
    }
    String message = Words.sentence(regex.reason());
    String pattern = regex.pattern() + " "; // Something to mark when the fault is at the end.
    int at = regex.index();
    if (at < 0) {
      return new FormatError(message, "", "", "");
    }
    int end = pattern.offsetByCodePoints(at, 1);
    return new FormatError(
        message,
        pattern.substring(Math.max(0, at - CONTEXT), at),
        pattern.substring(at, end),
        pattern.substring(end, Math.min(pattern.length(), end + CONTEXT)));
  }
}
