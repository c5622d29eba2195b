package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Syntax;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a database is sent a list of stored values, so that it selects just those. */
public interface ValueLists {
  /** Whether {@code =} can hold between texts that differ; null is for an expression. */
  boolean isLoose(@Nullable Column column);

  /** A column's text in a form whose {@code =} is exact. */
  String exactColumn(String name, String typeName);

  /** A text, to be compared with that form. */
  String exactLiteral(String text, String typeName, Syntax syntax);

  /** A text as its own column compares it, if an ordinary literal will not do. */
  Optional<String> specialLiteral(String text);

  /** What follows IN, for rows of several literals whose columns have these types, or "". */
  String rows(List<List<String>> literals, List<String> typeNames, Syntax syntax);

  /** At most how many bytes a value takes in a statement. */
  long bytes(String text);

  /** The bytes that one statement may have. */
  long mostBytes();

  /** Rows as the standard writes them. */
  static String tuples(List<List<String>> literals) {
    return literals.stream()
        .map(row -> "(" + String.join(",", row) + ")")
        .collect(Collectors.joining(","));
  }

  /** A text's UTF-8 as a binary literal. */
  static String hex(String text) {
    return "X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'";
  }
}
