package io.formlock.jdbc.dialect;

import io.formlock.jdbc.sql.lex.Syntax;
import java.util.List;
import java.util.ServiceLoader;

/** The databases that the driver supports. */
public final class Dialects {
  private static final List<Dialect> ALL =
      ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Dialects() {}

  public static Dialect of(Syntax syntax) {
    return ALL.stream().filter(dialect -> dialect.speaks(syntax)).findFirst().orElseThrow();
  }

  public static List<Dialect> all() {
    return ALL;
  }
}
