package io.formlock.jdbc.sql.lex;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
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
    Product product, Set<Setting> settings, int serverVersion, Set<String> nonKeywords) {
  private static final int POSTGRESQL_NAME_BYTES = 63;

  public Syntax {
    settings = Set.copyOf(settings);
    nonKeywords = Set.copyOf(nonKeywords);
  }

  /** The syntax of a server with its default settings. */
  public static Syntax of(Product product) {
    return new Syntax(product, Set.of(), 0, Set.of());
  }

  /** This syntax with more settings turned on. */
  public Syntax with(Setting... more) {
    Set<Setting> all = EnumSet.noneOf(Setting.class);
    all.addAll(settings);
    all.addAll(List.of(more));
    return new Syntax(product, all, serverVersion, nonKeywords);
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
    return new Syntax(product, settings, version, nonKeywords);
  }

  public Syntax withNonKeywords(Set<String> words) {
    return new Syntax(product, settings, serverVersion, words);
  }

  public boolean has(Setting setting) {
    return settings.contains(setting);
  }

  /** Whether the server is known to be MySQL itself, whose dialect MariaDB shares. */
  public boolean isMySqlServer() {
    return product == Product.MYSQL && serverVersion > 0 && !has(Setting.MARIADB);
  }

  /** The name that an unquoted word stands for. MySQL keeps a name's case as it is written. */
  public String fold(String word) {
    return switch (product) {
      case POSTGRESQL -> truncate(lowerAscii(word));
      case MYSQL -> word;
      case H2 -> {
        if (has(Setting.LOWER_CASE_NAMES)) {
          yield word.toLowerCase(Locale.ROOT);
        }
        yield has(Setting.KEEP_CASE_NAMES) ? word : word.toUpperCase(Locale.ROOT);
      }
    };
  }

  /** PostgreSQL cuts a long name short, so two spellings can name one column. */
  static String truncate(String name) {
    if (name.length() <= POSTGRESQL_NAME_BYTES / 3) {
      return name;
    }
    CharBuffer characters = CharBuffer.wrap(name);
    StandardCharsets.UTF_8
        .newEncoder()
        .encode(characters, ByteBuffer.allocate(POSTGRESQL_NAME_BYTES), true);
    return name.substring(0, characters.position());
  }

  private static String lowerAscii(String word) {
    char[] characters = word.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] >= 'A' && characters[i] <= 'Z') {
        characters[i] = Character.toLowerCase(characters[i]);
      }
    }
    return new String(characters);
  }
}
