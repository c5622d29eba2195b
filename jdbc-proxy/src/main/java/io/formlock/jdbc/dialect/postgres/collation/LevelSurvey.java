package io.formlock.jdbc.dialect.postgres.collation;

import io.formlock.jdbc.dialect.postgres.collation.Levels.Weights;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out {@link Levels} from nothing but the order in which a server sorts public strings.
 *
 * <p>A suffix outweighs every difference on a lower level than its own. So {@code é} and {@code e}
 * are one letter if a later letter after either sorts it past the other, and they have one accent
 * if an accented suffix does. A character that sorts inside another's range without being the same
 * letter stands for several; it is kept only if it sorts as its decomposition does.
 */
final class LevelSurvey {
  /** Sorts strings on the server, giving equal ones the same rank. */
  interface Ranker {
    int[] rank(List<String> strings) throws SQLException;

    /** For each character, whether it sorts between two others. */
    boolean[] between(int[] characters, int low, int high) throws SQLException;
  }

  /** Two adjacent letters that come after all the others that a ligature can hold. */
  static final String HIGH = "\u9FA4";

  static final String HIGHER = "\u9FA5";

  /** The first number that Unicode has given to no character. */
  static final int UNASSIGNED = 0x378;

  private static final Pattern MARKS = Pattern.compile("[\\u0300-\\u036F]");

  /** Ligatures that Unicode does not decompose. */
  private static final Map<String, String> LIGATURES =
      Map.of("ß", "ss", "ẞ", "ss", "æ", "ae", "Æ", "ae", "œ", "oe", "Œ", "oe");

  private final Ranker ranker;
  private final boolean libc;
  private final Map<String, Integer> ranks = new HashMap<>();
  private final Levels levels = new Levels();

  private LevelSurvey(Ranker ranker, boolean libc) {
    this.libc = libc;
    this.ranker = ranker;
  }

  /** With {@code whole}, it spends more queries to leave no character without its letters. */
  static Levels of(Ranker ranker, boolean libc, int[] characters, boolean whole)
      throws SQLException {
    // glibc is slow to sort the characters that it does not know, and weighs them as U+0001.
    boolean[] unknown =
        libc
            ? ranker.between(characters, UNASSIGNED, Character.MAX_CODE_POINT)
            : new boolean[characters.length];
    int[] known =
        IntStream.range(0, unknown.length)
            .filter(i -> !unknown[i])
            .map(i -> characters[i])
            .toArray();
    Levels levels = new LevelSurvey(ranker, libc).survey(known, whole);
    for (int i = 0; i < unknown.length; i++) {
      if (unknown[i] || (libc && characters[i] == UNASSIGNED)) {
        levels.putUndefined(characters[i], Objects.requireNonNull(levels.get(1)));
      }
    }
    return levels;
  }

  private Levels survey(int[] characters, boolean whole) throws SQLException {
    Set<String> units = new LinkedHashSet<>(List.of(""));
    for (int c : characters) {
      units.add(Character.toString(c));
      String spelling = spelling(Character.toString(c));
      if (isSeveral(spelling)
          && !(libc && Character.UnicodeScript.of(c) == Character.UnicodeScript.HANGUL)) {
        units.add(spelling);
      }
    }
    List<String> questions = new ArrayList<>();
    units.forEach(unit -> questions.addAll(List.of(unit, unit + HIGH, unit + HIGHER)));
    ask(questions);
    List<List<String>> letters = groupByLetter(units);
    Set<List<String>> ligatures = ligatures(letters);

    ask(lowerLevels(letters));
    levels.skipsDigits(
        rank("9-E") < rank("9e") && rank("9E") > rank("9e") && rank("-E") > rank("e"));
    List<String> alphabet = new ArrayList<>();
    for (int i = 0; i < letters.size(); i++) {
      List<String> letter = letters.get(i);
      if (letter.contains("")) {
        addIgnorables(letter);
      } else if (!ligatures.contains(letter) && !letter.stream().allMatch(LevelSurvey::isSeveral)) {
        addLetter(letter, new int[] {i}, 0);
        alphabet.add(letter.stream().filter(unit -> !isSeveral(unit)).findFirst().orElseThrow());
      }
    }
    ligatures.forEach(this::addLigature);
    if (whole) {
      List<String> left =
          units.stream()
              .filter(
                  unit ->
                      !unit.isEmpty()
                          && !isSeveral(unit)
                          && levels.get(unit.codePointAt(0)) == null)
              .toList();
      for (Map.Entry<String, String> found : new Spellings(ranker, alphabet).of(left).entrySet()) {
        int[] spelt = Objects.requireNonNull(lettersOf(found.getValue()));
        levels.put(found.getKey().codePointAt(0), new Weights(spelt, 0, Levels.UNKNOWN, 0));
      }
    }
    return levels;
  }

  private List<String> lowerLevels(List<List<String>> letters) {
    List<String> questions = new ArrayList<>(List.of("9-E", "9E", "9e", "-E", "e", "A"));
    for (List<String> letter : letters) {
      boolean ignorable = letter.contains("");
      for (String unit : letter) {
        questions.add(unit);
        if (ignorable) {
          questions.addAll(List.of(unit + "a", unit + "A", unit + "à", unit + unit));
          continue;
        }
        if (libc) {
          questions.add(" " + unit);
        }
        if (letter.size() > 1) {
          questions.addAll(List.of(unit + "a", unit + "A", unit + "à"));
        }
      }
    }
    return questions;
  }

  private void ask(List<String> questions) throws SQLException {
    int[] answers = ranker.rank(questions);
    ranks.clear();
    for (int i = 0; i < answers.length; i++) {
      ranks.put(questions.get(i), answers[i]);
    }
  }

  private int rank(String string) {
    return Objects.requireNonNull(ranks.get(string));
  }

  private List<List<String>> groupByLetter(Set<String> units) {
    List<String> sorted = new ArrayList<>(units);
    sorted.sort(Comparator.comparingInt(unit -> rank(unit + HIGH)));
    List<List<String>> letters = new ArrayList<>();
    List<String> letter = List.of();
    for (String unit : sorted) {
      if (letter.isEmpty() || rank(unit + HIGH) > rank(letter.get(0) + HIGHER)) {
        letter = new ArrayList<>();
        letters.add(letter);
      }
      letter.add(unit);
    }
    return letters;
  }

  /** The groups whose range lies inside that of a later one, which is their first letter. */
  private Set<List<String>> ligatures(List<List<String>> letters) {
    Set<List<String>> ligatures = new LinkedHashSet<>();
    int earliestLater = Integer.MAX_VALUE;
    for (int i = letters.size() - 1; i >= 0; i--) {
      List<String> letter = letters.get(i);
      if (!letter.contains("")) {
        int start = rank(letter.get(0));
        if (earliestLater < start) {
          ligatures.add(letter);
        }
        earliestLater = Math.min(earliestLater, start);
      }
    }
    return ligatures;
  }

  private void addIgnorables(List<String> ignorables) {
    List<String> sorted = new ArrayList<>(ignorables);
    sorted.removeIf(unit -> unit.isEmpty() || isSeveral(unit));
    sorted.sort(Comparator.comparingInt(this::rank));
    List<String> marks = new ArrayList<>();
    String first = "";
    for (String unit : sorted) {
      // glibc gives one weight to all that it does not know, so their number decides.
      if (rank(unit) > rank(first + first)) {
        first = unit;
      }
      // A mark has an accent weight, and so outweighs the case of what follows it.
      if (rank(unit + "a") > Math.max(rank("a"), rank("A"))) {
        marks.add(unit);
      }
      levels.put(unit.codePointAt(0), new Weights(new int[0], 0, 0, rank(first)));
    }
    addLetter(marks, new int[0], 1);
  }

  private void addLetter(List<String> members, int[] letters, int firstAccent) {
    List<String> sorted = new ArrayList<>(members);
    if (sorted.size() > 1) {
      sorted.sort(Comparator.comparingInt(unit -> rank(unit + "a")));
    }
    int accent = firstAccent;
    int variant = 0;
    String previous = null;
    for (String unit : sorted) {
      if (previous != null) {
        if (rank(unit + "a") > rank(previous + "à")) {
          accent++;
          variant = 0;
        } else if (Math.min(rank(unit + "a"), rank(unit + "A"))
            > Math.max(rank(previous + "a"), rank(previous + "A"))) {
          variant++;
        }
      }
      previous = unit;
      if (!isSeveral(unit)) {
        Weights mark = levels.get(unit.codePointAt(0));
        int tie = mark == null ? tie(unit) : mark.tie();
        levels.put(unit.codePointAt(0), new Weights(letters, accent, variant, tie));
      }
    }
  }

  /** A space sorts before a character on the fourth level, unless that has no weight there. */
  private int tie(String unit) {
    return libc && rank(" " + unit) < rank(unit) ? Integer.MAX_VALUE / 2 + rank(unit) : 0;
  }

  private void addLigature(List<String> members) {
    for (String spelling : members) {
      int[] letters = isSeveral(spelling) ? lettersOf(Composition.of(spelling)) : null;
      if (letters == null) {
        continue;
      }
      for (String unit : members) {
        if (!isSeveral(unit)) {
          boolean accented = rank(unit + "a") > rank(spelling + "à");
          int accent = accented ? Levels.LIGATURE : 0;
          levels.put(
              unit.codePointAt(0), new Weights(letters.clone(), accent, Levels.UNKNOWN, tie(unit)));
        }
      }
      return;
    }
  }

  private int @Nullable [] lettersOf(String spelling) {
    List<Integer> letters = new ArrayList<>();
    for (int c : spelling.codePoints().toArray()) {
      Weights weights = levels.get(c);
      if (weights == null) {
        return null;
      }
      for (int letter : weights.letters()) {
        letters.add(letter);
      }
    }
    return letters.stream().mapToInt(Integer::intValue).toArray();
  }

  private static String spelling(String character) {
    String parts =
        MARKS.matcher(Normalizer.normalize(character, Normalizer.Form.NFKD)).replaceAll("");
    return LIGATURES.getOrDefault(parts, parts);
  }

  private static boolean isSeveral(String unit) {
    return unit.codePointCount(0, unit.length()) > 1;
  }
}
