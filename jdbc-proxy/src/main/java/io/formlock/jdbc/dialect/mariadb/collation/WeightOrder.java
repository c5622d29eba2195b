package io.formlock.jdbc.dialect.mariadb.collation;

import io.formlock.jdbc.collation.Repertoire;
import io.formlock.jdbc.collation.TextOrder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A collation of MariaDB or MySQL with one level of weights, read with {@code WEIGHT_STRING}. A
 * weight is held as a string with one char for each of its bytes.
 */
public final class WeightOrder implements TextOrder {
  /** Separates the strings of one question. No other character shares its weight. */
  private static final String SEPARATOR = "\t";

  /** The planes in which Unicode has characters: 0 to 3, and the start of 14. */
  private static final String CHARACTERS = "0-8 A-3347F E0000-E01EF";

  private static final int FIRST_UNASKED = 0x33480;
  private static final int PLANE_14 = 0xE0000;
  private static final int SIZE = FIRST_UNASKED + 0x1F0;

  /** Two emoji, which show how a collation treats all that is beyond the basic plane. */
  private static final int SMILE = 0x1F600;

  private static final int GRIN = 0x1F601;

  private final String name;
  private final boolean padded;
  private final @Nullable String[] weights = new String[SIZE];

  /** The weight of every supplementary character, in a collation that gives them only one. */
  private final @Nullable String supplementary;

  private final LikeClasses likeClasses;

  /** Pairs of characters that have a weight of their own, such as a Thai vowel and consonant. */
  private final Map<String, String> contractions = new HashMap<>();

  private final String space;

  /**
   * Asks the database.
   *
   * @param text SQL that gives one parameter the collation
   */
  WeightOrder(Connection connection, String name, String text) throws SQLException {
    this.name = name;
    List<String> characters = Repertoire.of(CHARACTERS).mapToObj(Character::toString).toList();
    List<String> pairs = possibleContractions();
    String question =
        SEPARATOR + String.join(SEPARATOR, characters) + SEPARATOR + String.join(SEPARATOR, pairs);
    String sql =
        "SELECT WEIGHT_STRING(%1$s), WEIGHT_STRING(%1$s), CONVERT(%1$s USING utf8mb4), %1$s = 'a'";
    try (PreparedStatement statement = connection.prepareStatement(sql.formatted(text))) {
      statement.setString(1, SEPARATOR);
      statement.setString(2, question);
      statement.setString(3, question);
      statement.setString(4, "a ");
      try (ResultSet answer = statement.executeQuery()) {
        answer.next();
        byte[] separator = answer.getBytes(1);
        List<String> found = split(answer.getBytes(2), separator);
        String[] held = answer.getString(3).substring(1).split(SEPARATOR, -1);
        padded = answer.getBoolean(4);
        // Several levels come one after another, and so do not split into characters.
        if (found.size() != characters.size() + pairs.size() || held.length != found.size()) {
          throw TextOrder.unknownRules(name);
        }
        weights['\t'] = text(separator, 0, separator.length);
        for (int i = 0; i < characters.size(); i++) {
          if (held[i].equals(characters.get(i))) {
            weights[index(held[i].codePointAt(0))] = found.get(i);
          }
        }
        for (int i = characters.size(); i < found.size(); i++) {
          checkPair(pairs.get(i - characters.size()), held[i], found.get(i));
        }
      }
    }
    supplementary = Objects.equals(weights[SMILE], weights[GRIN]) ? weights[SMILE] : null;
    space = weight(' ');
    Map<String, List<Integer>> byWeight = new HashMap<>();
    Repertoire.of(supplementary == null ? CHARACTERS : "0-FFFF 1F600")
        .filter(c -> weights[index(c)] != null)
        .forEach(c -> byWeight.computeIfAbsent(weights[index(c)], w -> new ArrayList<>(1)).add(c));
    likeClasses = new LikeClasses(connection, text, byWeight.values());
  }

  /** A character's place among the weights; -1 if it was not asked about. */
  private static int index(int c) {
    int index = c < FIRST_UNASKED ? c : c < PLANE_14 ? -1 : c - PLANE_14 + FIRST_UNASKED;
    return index < SIZE ? index : -1;
  }

  private void checkPair(String pair, String held, String weight) throws SQLException {
    if (!held.equals(pair) || weight.equals(weight(pair.charAt(0)) + weight(pair.charAt(1)))) {
      return;
    }
    if (pair.charAt(1) < 0x80) {
      // A language that joins two letters may join three, or accented ones.
      throw TextOrder.unknownRules(name);
    }
    contractions.put(pair, weight);
  }

  /** The pairs of characters that some collation weighs together. */
  public static List<String> possibleContractions() {
    List<String> pairs =
        new ArrayList<>(List.of("l·", "L·", "l\u0387", "L\u0387", "\u0E4D\u0E32", "\u0ECD\u0EB2"));
    Repertoire.of("61-7A")
        .forEach(a -> Repertoire.of("61-7A").forEach(b -> pairs.add("" + (char) a + (char) b)));
    Repertoire.of("E40-E44 EC0-EC4")
        .forEach(
            vowel ->
                Repertoire.of("E01-E2E E81-EAE EDC-EDF")
                    .forEach(c -> pairs.add("" + (char) vowel + (char) c)));
    Repertoire.of("C0-1FFF")
        .mapToObj(c -> Normalizer.normalize(Character.toString(c), Normalizer.Form.NFD))
        .filter(parts -> parts.length() == 2)
        .forEach(pairs::add);
    return pairs;
  }

  private static List<String> split(byte @Nullable [] all, byte @Nullable [] separator) {
    List<String> parts = new ArrayList<>();
    if (all == null || separator == null || separator.length == 0) {
      return parts;
    }
    int unit = separator.length;
    int start = unit;
    for (int i = unit; i + unit <= all.length; i += unit) {
      if (Arrays.equals(all, i, i + unit, separator, 0, unit)) {
        parts.add(text(all, start, i));
        start = i + unit;
      }
    }
    parts.add(text(all, start, all.length));
    return parts;
  }

  private static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
  }

  private String weight(int c) throws SQLException {
    String weight = index(c) < 0 ? supplementary : weights[index(c)];
    if (weight == null) {
      throw TextOrder.unknownCharacter(name);
    }
    return weight;
  }

  @Override
  public String key(String value) throws SQLException {
    StringBuilder key = new StringBuilder(value.length() * space.length());
    for (int i = 0; i < value.length(); ) {
      boolean mayContract =
          !contractions.isEmpty() && i + 1 < value.length() && value.charAt(i + 1) >= 0x80;
      String joint = mayContract ? contractions.get(value.substring(i, i + 2)) : null;
      int c = value.codePointAt(i);
      key.append(joint == null ? weight(c) : joint);
      i += joint == null ? Character.charCount(c) : 2;
    }
    while (padded && !key.isEmpty() && key.indexOf(space, key.length() - space.length()) >= 0) {
      key.setLength(key.length() - space.length());
    }
    return key.toString();
  }

  @Override
  public int compare(String a, String b) throws SQLException {
    int shared = Math.min(a.length(), b.length());
    int i = 0;
    while (i < shared && a.charAt(i) == b.charAt(i)) {
      i++;
    }
    if (contractions.isEmpty() && i < shared && a.charAt(i) < 0x80 && b.charAt(i) < 0x80) {
      // Most comparisons end at their first difference, without a key being built.
      String x = weight(a.charAt(i));
      String y = weight(b.charAt(i));
      if (x.length() == y.length() && !x.equals(y)) {
        return x.compareTo(y);
      }
    }
    return compareKeys(key(a), key(b));
  }

  private int compareKeys(String a, String b) {
    if (!padded || a.length() == b.length()) {
      return a.compareTo(b);
    }
    // The shorter one is filled with spaces, which puts "a\n" before "a".
    String fill = space.repeat(Math.abs(a.length() - b.length()) / space.length());
    return a.length() < b.length() ? (a + fill).compareTo(b) : a.compareTo(b + fill);
  }

  @Override
  public boolean matchesExactly() {
    return false;
  }

  @Override
  public String foldForLike(String value) throws SQLException {
    StringBuilder folded = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); ) {
      int c = value.codePointAt(i);
      i += Character.charCount(c);
      weight(c); // Refuses what the character set cannot hold.
      // Where two emoji have one weight, LIKE may still tell them apart.
      boolean merged =
          c > Character.MAX_VALUE && supplementary != null && likeClasses.first(SMILE) != SMILE;
      folded.appendCodePoint(likeClasses.first(merged ? SMILE : c));
    }
    return folded.toString();
  }
}
