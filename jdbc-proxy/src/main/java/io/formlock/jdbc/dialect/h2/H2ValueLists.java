package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.ValueLists;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Syntax;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists of values for H2. Some of its modes pad a CHAR only as they return it. */
final class H2ValueLists implements ValueLists {
  private static final String CHAR = "CHARACTER";

  @Override
  public boolean isLoose(@Nullable Column column) {
    return column == null || column.type().loose();
  }

  @Override
  public String exactColumn(String name, String typeName) {
    return "STRINGTOUTF8(" + (typeName.equals(CHAR) ? "RTRIM(" + name + ")" : name) + ")";
  }

  @Override
  public String exactLiteral(String text, String typeName, Syntax syntax) {
    return ValueLists.hex(typeName.equals(CHAR) ? Coercion.unpadded(text) : text);
  }

  @Override
  public Optional<String> specialLiteral(String text) {
    return Optional.empty();
  }

  @Override
  public String rows(List<List<String>> literals, List<String> typeNames, Syntax syntax) {
    return "(" + ValueLists.tuples(literals) + ")";
  }

  @Override
  public long bytes(String text) {
    return 8L * text.length() + 8;
  }

  @Override
  public long mostBytes() {
    return Integer.MAX_VALUE;
  }
}
