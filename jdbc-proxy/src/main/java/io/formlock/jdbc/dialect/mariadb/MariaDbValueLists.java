package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.ValueLists;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Syntax;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists of values for MariaDB and MySQL. */
final class MariaDbValueLists implements ValueLists {
  /** Even a binary collation can ignore trailing spaces. */
  @Override
  public boolean isLoose(@Nullable Column column) {
    return true;
  }

  @Override
  public String exactColumn(String name, String typeName) {
    return "CAST(CONVERT(" + name + " USING utf8mb4) AS BINARY)";
  }

  @Override
  public String exactLiteral(String text, String typeName, Syntax syntax) {
    return isPortable(text) ? "_binary" + Literals.string(text, syntax) : ValueLists.hex(text);
  }

  @Override
  public Optional<String> specialLiteral(String text) {
    return isPortable(text) ? Optional.empty() : Optional.of("_utf8mb4 " + ValueLists.hex(text));
  }

  /**
   * Whether the text between quotes is read alike in every session. The server converts such a
   * literal to the connection's character set, and may take an empty one for NULL.
   */
  private static boolean isPortable(String text) {
    return !text.isEmpty() && text.chars().allMatch(c -> c < 0x80);
  }

  @Override
  public String rows(List<List<String>> literals, List<String> typeNames, Syntax syntax) {
    return "(" + ValueLists.tuples(literals) + ")";
  }

  @Override
  public long bytes(String text) {
    long length = text.getBytes(StandardCharsets.UTF_8).length;
    return isPortable(text) ? 2 * length + 14 : 4 * length + 18;
  }

  /** The server drops a connection that sends more than max_allowed_packet, 16 MB by default. */
  @Override
  public long mostBytes() {
    return 15_000_000;
  }
}
