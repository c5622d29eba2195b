package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.ValueLists;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists of values for PostgreSQL. */
final class PostgresValueLists implements ValueLists {
  /** A bpchar with no length keeps trailing spaces, and ignores them. */
  @Override
  public boolean isLoose(@Nullable Column column) {
    return column == null
        || column.type().loose()
        || (column.type().padded() && column.type().width() == Column.UNLIMITED);
  }

  /** Unlike a cast, concat keeps a CHAR's padding. */
  @Override
  public String exactColumn(String name, String typeName) {
    return "pg_catalog.concat(" + name + ") COLLATE \"C\"";
  }

  @Override
  public String exactLiteral(String text, String typeName, Syntax syntax) {
    return Literals.string(text, syntax);
  }

  @Override
  public Optional<String> specialLiteral(String text) {
    return Optional.empty();
  }

  /** Rows are hashed only if they come from VALUES, whose types it must be told. */
  @Override
  public String rows(List<List<String>> literals, List<String> typeNames, Syntax syntax) {
    List<List<String>> typed = new ArrayList<>(literals);
    List<String> first = new ArrayList<>(literals.get(0));
    for (int i = 0; i < first.size(); i++) {
      if (first.get(i).startsWith("'") && !typeNames.get(i).isEmpty()) {
        first.set(i, first.get(i) + "::" + Literals.name(typeNames.get(i), syntax));
      }
    }
    typed.set(0, first);
    return "(VALUES " + ValueLists.tuples(typed) + ")";
  }

  @Override
  public long bytes(String text) {
    return 6L * text.length() + 8;
  }

  @Override
  public long mostBytes() {
    return 1_000_000_000;
  }
}
