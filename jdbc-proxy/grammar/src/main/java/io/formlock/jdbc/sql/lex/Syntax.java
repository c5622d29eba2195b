package io.formlock.jdbc.sql.lex;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Everything that decides how a session reads SQL text.
 *
 * @param serverVersion the version as MySQL's executable comments write it (10.11.6 is 101106, and
 *     PostgreSQL 18 is 180000), or 0 where it is not known
 * @param nonKeywords the words, in upper case, that H2's {@code NON_KEYWORDS} frees for use as
 *     names
 */
public record Syntax(
    Language language, Set<Setting> settings, int serverVersion, Set<String> nonKeywords) {

  public Syntax {
    settings = Set.copyOf(settings);
    nonKeywords = Set.copyOf(nonKeywords);
  }

  /** The syntax of a server with its default settings. */
  public static Syntax of(Product product) {
    return new Syntax(
        Product.language(
            product == Product.H2
                ? "h2.H2"
                : product == Product.MYSQL ? "mariadb.MariaDb" : "postgres.Postgres"),
        Set.of(),
        0,
        Set.of());
  }

  /** The syntax of a server with its default settings. */
  public static Syntax of(Language language) {
    return new Syntax(
        language,
        language == Product.language("mariadb.MariaDb") ? Set.of(Setting.MARIADB) : Set.of(),
        0,
        Set.of());
  }

  public Product product() {
    return language.product();
  }

  public boolean has(Construct construct) {
    return language.has(construct);
  }

  /** This syntax with more settings turned on. */
  public Syntax with(Setting... more) {
    Set<Setting> all = EnumSet.noneOf(Setting.class);
    all.addAll(settings);
    all.addAll(List.of(more));
    return new Syntax(
        all.contains(Setting.MARIADB) ? Product.language("mariadb.MariaDb") : language,
        all,
        serverVersion,
        nonKeywords);
  }

  /** This syntax with the settings in a value of MySQL's {@code @@sql_mode} turned on. */
  public Syntax withSqlMode(String sqlMode) {
    Syntax syntax = this;
    for (String mode : sqlMode.toUpperCase(Locale.ROOT).split(",", -1)) {
      syntax =
          switch (mode) {
            case "ANSI_QUOTES",
                "NO_BACKSLASH_ESCAPES",
                "PIPES_AS_CONCAT",
                "HIGH_NOT_PRECEDENCE",
                "ONLY_FULL_GROUP_BY",
                "TIME_TRUNCATE_FRACTIONAL",
                "TIME_ROUND_FRACTIONAL" ->
                syntax.with(Setting.valueOf(mode));
            case "MSSQL" -> syntax.with(Setting.BRACKET_NAMES);
            default -> syntax;
          };
    }
    return syntax;
  }

  public Syntax withServerVersion(int version) {
    return new Syntax(
        product() == Product.MYSQL && version > 0 && !has(Setting.MARIADB)
            ? Product.language("mysql.MySql")
            : language,
        settings,
        version,
        nonKeywords);
  }

  public Syntax withNonKeywords(Set<String> words) {
    return new Syntax(language, settings, serverVersion, words);
  }

  /** A string as a literal. */
  public String literal(String value) {
    return Literals.string(value, this);
  }

  public boolean has(Setting setting) {
    return settings.contains(setting);
  }

  /** Whether the server is known to be MySQL itself, whose dialect MariaDB shares. */
  public boolean isMySqlServer() {
    return product() == Product.MYSQL && language == Product.language("mysql.MySql");
  }

  /** The name that an unquoted word stands for. */
  public String fold(String word) {
    return language.fold(word, this);
  }
}
