package io.formlock.jdbc.dialect.mysql.collation;

import io.formlock.jdbc.collation.Repertoire;
import io.formlock.jdbc.collation.TextOrder;
import io.formlock.jdbc.dialect.mariadb.collation.LikeClasses;
import io.formlock.jdbc.dialect.mariadb.collation.WeightOrder;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One of MySQL's {@code 0900} collations. It compares all letters, then all accents if it heeds
 * them, then all cases, and trailing spaces count. A weight is held as one char.
 */
final class UnicodeWeightOrder implements TextOrder {
  /** The planes in which Unicode has characters: 0 to 3, and the start of 14. */
  private static final String CHARACTERS = "0-3347F E0000-E01EF";

  private static final int PLANE_14 = 0xE0000;

  /** It stands between two levels of a weight string, and sorts before every weight. */
  private static final char NEXT_LEVEL = 0;

  private final String name;
  private final int levels;
  private final @Nullable String[] weights = new String[0x33480];
  private final @Nullable String[] plane14 = new String[0x1F0];

  /** Pairs of characters that have a weight of their own, such as a letter and its accent. */
  private final Map<String, String> contractions = new HashMap<>();

  private final LikeClasses likeClasses;

  /**
   * Asks the database.
   *
   * @param text SQL that gives one parameter the collation
   */
  UnicodeWeightOrder(Connection connection, String name, String text) throws SQLException {
    this.name = name;
    int[] characters = Repertoire.of(CHARACTERS).toArray();
    List<String> found =
        ask(connection, IntStream.of(characters).mapToObj(Character::toString).toList());
    Map<String, List<Integer>> byWeight = new HashMap<>();
    for (int i = 0; i < characters.length; i++) {
      int c = characters[i];
      (c < PLANE_14 ? weights : plane14)[c % PLANE_14] = found.get(i);
      byWeight.computeIfAbsent(found.get(i), weight -> new ArrayList<>(1)).add(c);
    }
    levels = 1 + (int) weight('a').chars().filter(c -> c == NEXT_LEVEL).count();
    List<String> pairs = WeightOrder.possibleContractions();
    List<String> joint = ask(connection, pairs);
    Map<String, String> joined = new HashMap<>();
    for (int i = 0; i < pairs.size(); i++) {
      if (!joint.get(i).equals(key(pairs.get(i)))) {
        if (pairs.get(i).charAt(1) < 0x80) {
          // A language that joins two letters may join three, or accented ones.
          throw TextOrder.unknownRules(name);
        }
        joined.put(pairs.get(i), joint.get(i));
      }
    }
    contractions.putAll(joined);
    likeClasses = new LikeClasses(connection, text, byWeight.values());
  }

  /** One row for each string, since the levels of a longer one do not split into characters. */
  private List<String> ask(Connection connection, List<String> strings) throws SQLException {
    StringJoiner json = new StringJoiner("\",\"", "[\"", "\"]");
    for (String string : strings) {
      // Escaped, so that the connection's character set cannot change it.
      StringBuilder escaped = new StringBuilder();
      string
          .chars()
          .forEach(c -> escaped.append("\\u").append(HexFormat.of().toHexDigits((char) c)));
      json.add(escaped);
    }
    // Its own LIMIT overrules the session's sql_select_limit.
    String sql =
        "SELECT n, WEIGHT_STRING(s COLLATE %s) FROM JSON_TABLE(?, '$[*]' COLUMNS (n FOR ORDINALITY,"
            + " s VARCHAR(2) CHARACTER SET utf8mb4 PATH '$' ERROR ON ERROR)) t LIMIT %s";
    String[] found = new String[strings.size()];
    try (PreparedStatement statement =
        connection.prepareStatement(sql.formatted(name, found.length))) {
      statement.setString(1, json.toString());
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          found[rows.getInt(1) - 1] = ByteBuffer.wrap(rows.getBytes(2)).asCharBuffer().toString();
        }
      }
    }
    if (Arrays.asList(found).contains(null)) {
      throw TextOrder.unknownRules(name);
    }
    return List.of(found);
  }

  private String weight(int c) throws SQLException {
    @Nullable String[] plane = c < PLANE_14 ? weights : plane14;
    String weight = c % PLANE_14 < plane.length ? plane[c % PLANE_14] : null;
    if (weight == null) {
      throw TextOrder.unknownCharacter(name);
    }
    return weight;
  }

  @Override
  public String key(String value) throws SQLException {
    StringBuilder[] key = new StringBuilder[levels];
    Arrays.setAll(key, level -> new StringBuilder(value.length()));
    for (int i = 0; i < value.length(); ) {
      String joint = contraction(value, i);
      int c = value.codePointAt(i);
      String weight = joint == null ? weight(c) : joint;
      for (int at = 0, level = 0; at < weight.length(); at++) {
        if (weight.charAt(at) == NEXT_LEVEL) {
          level++;
        } else {
          key[level].append(weight.charAt(at));
        }
      }
      i += joint == null ? Character.charCount(c) : 2;
    }
    return String.join(String.valueOf(NEXT_LEVEL), key);
  }

  /** A language that joins a letter with one mark may join it with two, which was not asked. */
  private @Nullable String contraction(String value, int at) throws SQLException {
    if (contractions.isEmpty() || at + 1 == value.length() || value.charAt(at + 1) < 0x80) {
      return null;
    } else if (at + 2 < value.length()
        && isMark(value.charAt(at + 1))
        && isMark(value.charAt(at + 2))) {
      throw TextOrder.unknownCharacter(name);
    }
    return contractions.get(value.substring(at, at + 2));
  }

  private static boolean isMark(char c) {
    return c >= 0x300 && c < 0x370;
  }

  @Override
  public int compare(String a, String b) throws SQLException {
    int shared = Math.min(a.length(), b.length());
    int i = 0;
    while (i < shared && a.charAt(i) == b.charAt(i)) {
      i++;
    }
    if (contractions.isEmpty()
        && i < shared
        && isPrintable(a.charAt(i))
        && isPrintable(b.charAt(i))) {
      // Most comparisons end at their first difference, without a key being built.
      int order = weight(a.charAt(i)).charAt(0) - weight(b.charAt(i)).charAt(0);
      if (order != 0) {
        return order;
      }
    }
    return key(a).compareTo(key(b));
  }

  private static boolean isPrintable(char c) {
    return c >= ' ' && c <= '~';
  }

  @Override
  public String characterKey(int c) throws SQLException {
    String weight = weight(c);
    return levels == 1 ? weight : weight.substring(0, weight.indexOf(NEXT_LEVEL));
  }

  @Override
  public boolean matchesExactly() {
    return false;
  }

  @Override
  public String foldForLike(String value) throws SQLException {
    StringBuilder folded = new StringBuilder(value.length());
    value.codePoints().forEach(c -> folded.appendCodePoint(likeClasses.first(c)));
    return folded.toString();
  }
}
