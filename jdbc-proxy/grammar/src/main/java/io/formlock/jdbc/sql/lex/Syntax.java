package io.formlock.jdbc.sql.lex;

import java.util.EnumSet;
import java.util.List;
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
  public static Syntax of(Language language) {
    return new Syntax(language, Set.of(), 0, Set.of());
  }

  public boolean has(Construct construct) {
    return language.has(construct);
  }

  /** This syntax with more settings turned on. */
  public Syntax with(Setting... more) {
    Set<Setting> all = EnumSet.noneOf(Setting.class);
    all.addAll(settings);
    all.addAll(List.of(more));
    return new Syntax(language, all, serverVersion, nonKeywords);
  }

  public Syntax withServerVersion(int version) {
    return new Syntax(language, settings, version, nonKeywords);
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

  /** The name that an unquoted word stands for. */
  public String fold(String word) {
    return language.fold(word, this);
  }
}
