package io.formlock.jdbc.dialect.postgres.collation;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the letters for which a character stands where Unicode does not say, as {@code ꜳ} stands
 * for {@code aa}. Each letter is found by bisection, for all such characters in the same queries.
 */
final class Spellings {
  /** It has no weight, and keeps two letters from joining into one. */
  private static final String JOINER = "\u034F";

  private static final int LONGEST = 8;

  private final LevelSurvey.Ranker ranker;
  private final List<String> alphabet;

  /** Takes one character for each letter, in the server's order. */
  Spellings(LevelSurvey.Ranker ranker, List<String> alphabet) {
    this.ranker = ranker;
    this.alphabet = alphabet;
  }

  /** A spelling for each of the characters that has one. */
  Map<String, String> of(List<String> characters) throws SQLException {
    Map<String, String> found = new HashMap<>();
    Map<String, String> starts = new HashMap<>();
    characters.forEach(character -> starts.put(character, ""));
    for (int length = 0; length < LONGEST && !starts.isEmpty(); length++) {
      addALetter(starts);
      List<String> open = List.copyOf(starts.keySet());
      List<String> questions = new ArrayList<>();
      for (String character : open) {
        for (String each : List.of(character, starts.get(character))) {
          questions.addAll(List.of(each + LevelSurvey.HIGH, each + LevelSurvey.HIGHER));
        }
      }
      int[] ranks = ranker.rank(questions);
      for (int i = 0; i < open.size(); i++) {
        if (ranks[4 * i] < ranks[4 * i + 3] && ranks[4 * i + 2] < ranks[4 * i + 1]) {
          found.put(open.get(i), starts.remove(open.get(i)));
        }
      }
    }
    return found;
  }

  /** Lengthens each start by the last letter that does not take it past its character. */
  private void addALetter(Map<String, String> starts) throws SQLException {
    List<String> open = List.copyOf(starts.keySet());
    int[] letters = new int[open.size()];
    for (int step = Integer.highestOneBit(alphabet.size()); step > 0; step /= 2) {
      List<String> questions = new ArrayList<>();
      for (int i = 0; i < letters.length; i++) {
        String next = alphabet.get(Math.min(letters[i] + step, alphabet.size() - 1));
        // A further letter outweighs any accent.
        questions.addAll(List.of(starts.get(open.get(i)) + next, open.get(i) + alphabet.get(0)));
      }
      int[] ranks = ranker.rank(questions);
      for (int i = 0; i < letters.length; i++) {
        if (letters[i] + step < alphabet.size() && ranks[2 * i] < ranks[2 * i + 1]) {
          letters[i] += step;
        }
      }
    }
    for (int i = 0; i < letters.length; i++) {
      starts.merge(open.get(i), alphabet.get(letters[i]) + JOINER, String::concat);
    }
  }
}
