package io.formlock.jdbc.collation;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One collation of one database. Each method gives the database's answer or refuses (0A000). */
public final class Collation {
  private final String name;
  private final TextOrder order;
  private final ServerFact<CaseMap> cases;

  public Collation(String name, TextOrder order, ServerFact<CaseMap> cases) {
    this.name = name;
    this.order = order;
    this.cases = cases;
  }

  /** The database's name for it. */
  public String name() {
    return name;
  }

  /** Orders two strings as {@code ORDER BY} and {@code <} do. */
  public int compare(String a, String b) throws SQLException {
    return a.equals(b) ? 0 : order.compare(a, b);
  }

  /** A string that two values share exactly if the database's {@code =} holds between them. */
  public String key(String value) throws SQLException {
    return order.key(value);
  }

  /** Whether {@code LIKE} matches a character only with itself. */
  public boolean matchesExactly() {
    return order.matchesExactly();
  }

  /** Replaces each character by one that stands for all that {@code LIKE} takes for it. */
  public String foldForLike(String value) throws SQLException {
    return order.foldForLike(value);
  }

  /** The database's {@code lower}. */
  public String lower(String value) throws SQLException {
    return cases.get().lower(value);
  }

  /** The database's {@code upper}. */
  public String upper(String value) throws SQLException {
    return cases.get().upper(value);
  }

  /**
   * Finds what to search a column of ASCII values for: {@code ADÁ } becomes {@code ADA} under
   * MariaDB's default.
   *
   * @return a string of printable ASCII that equals the value, or null if there is none
   */
  public @Nullable String foldToAscii(String value) throws SQLException {
    String wanted = key(value);
    StringBuilder folded = new StringBuilder();
    for (int c : value.codePoints().toArray()) {
      String ascii = c >= ' ' && c <= '~' ? Character.toString(c) : asciiFor(c);
      if (ascii == null) {
        return null;
      }
      folded.append(ascii);
    }
    String stripped = folded.toString().stripTrailing();
    if (key(stripped).equals(wanted)) {
      return stripped;
    }
    return key(folded.toString()).equals(wanted) ? folded.toString() : null;
  }

  /** Spells a character's key with the keys of ASCII characters: a ligature takes several. */
  private @Nullable String asciiFor(int c) throws SQLException {
    String rest = order.characterKey(c);
    StringBuilder ascii = new StringBuilder();
    boolean upper = Character.isUpperCase(c);
    while (!rest.isEmpty()) {
      int found = -1;
      for (int candidate = ' '; candidate <= '~'; candidate++) {
        String key = order.characterKey(candidate);
        if (!key.isEmpty() && rest.startsWith(key) && (found < 0 || !upper)) {
          found = candidate;
        }
      }
      if (found < 0) {
        return null;
      }
      ascii.append((char) found);
      rest = rest.substring(order.characterKey(found).length());
    }
    return ascii.toString();
  }
}
