package io.formlock.jdbc.sql.lex;

import java.util.Map;

/** The database families whose SQL the driver understands. */
public enum Product {
  H2,
  POSTGRESQL,
  /** MariaDB and MySQL. */
  MYSQL;

  private static final Map<String, Language> LANGUAGES =
      new java.util.concurrent.ConcurrentHashMap<>();

  /** Serves the callers that do not have a dialect yet. */
  static Language language(String name) {
    return LANGUAGES.computeIfAbsent(
        name,
        key -> {
          try {
            return (Language)
                Class.forName("io.formlock.jdbc.dialect." + key + "Language").getEnumConstants()[0];
          } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
          }
        });
  }
}
