package io.formlock.jdbc.dialect.postgres.collation;

import io.formlock.jdbc.collation.Repertoire;
import io.formlock.jdbc.collation.ServerFact;
import io.formlock.jdbc.collation.TextOrder;
import io.formlock.jdbc.dialect.postgres.collation.Levels.Weights;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A language's collation on PostgreSQL, from glibc or ICU. */
final class LevelOrder implements TextOrder {
  /**
   * Latin, Greek and Cyrillic, then other common scripts, then Hangul, then all living scripts,
   * ideographs and emoji, and last every character. Each costs more to learn than the one before
   * it.
   */
  private static final List<String> TIERS =
      List.of(
          "1-362 370-52F 1E00-1EFF 2010-2027 20AC",
          "530-6FF 900-EFF 10A0-139F 1F00-206F 20A0-20BF 2116-2122 2600-27BF 3000-3007 3041-30FF"
              + " 4E00-9FA3 FE0F FF01-FF5E 1F300-1F64F",
          "AC00-D7A3",
          "1-FFFF 1F000-1FAFF 20000-3347F E0000-E01EF",
          Levels.EVERYTHING);

  /** The earlier tiers leave out what Java does not know as a character. */
  private static final int FIRST_WHOLE_TIER = 3;

  private static final List<BitSet> REPERTOIRES =
      IntStream.range(0, TIERS.size()).mapToObj(LevelOrder::repertoire).toList();

  static final int UNDECIDED = Integer.MIN_VALUE;

  /** A surveyed repertoire; the levels are null if the server contradicted them. */
  private record Tier(@Nullable Levels levels) {}

  private final String name;
  private final boolean libc;
  private final boolean deterministic;
  private final List<ServerFact<Tier>> tiers = new ArrayList<>();
  private int tier;

  LevelOrder(
      String name, String subject, boolean libc, boolean deterministic, LevelSurvey.Ranker ranker) {
    this.name = name;
    this.libc = libc;
    this.deterministic = deterministic;
    for (BitSet repertoire : REPERTOIRES) {
      tiers.add(
          new ServerFact<>(subject + tiers.size(), Tier.class, () -> survey(ranker, repertoire)));
    }
  }

  private static BitSet repertoire(int tier) {
    BitSet characters = new BitSet();
    Repertoire.of(String.join(" ", TIERS.subList(0, tier + 1)))
        .filter(c -> tier >= FIRST_WHOLE_TIER || Character.isDefined(c))
        .forEach(characters::set);
    return characters;
  }

  private Tier survey(LevelSurvey.Ranker ranker, BitSet repertoire) throws SQLException {
    int[] characters = repertoire.stream().toArray();
    boolean whole = repertoire.get(LevelSurvey.UNASSIGNED);
    Levels levels = LevelSurvey.of(ranker, libc, characters, whole);
    List<String> samples = Samples.of(characters);
    int[] ranks = ranker.rank(samples);
    Integer[] order = IntStream.range(0, ranks.length).boxed().toArray(Integer[]::new);
    Arrays.sort(order, (a, b) -> Integer.compare(ranks[a], ranks[b]));
    for (int i = 1; i < order.length; i++) {
      int found = compare(levels, samples.get(order[i - 1]), samples.get(order[i]));
      if (found != UNDECIDED
          && Integer.signum(found) != Integer.signum(ranks[order[i - 1]] - ranks[order[i]])) {
        return new Tier(null);
      }
    }
    return new Tier(levels);
  }

  private Levels levels() throws SQLException {
    Levels levels = tiers.get(tier).get().levels();
    if (levels == null) {
      tier = 0;
      throw TextOrder.unknownRules(name);
    }
    return levels;
  }

  @Override
  public int compare(String a, String b) throws SQLException {
    int order = compare(levels(), a, b);
    while (order == UNDECIDED && widen(a + b)) {
      order = compare(levels(), a, b);
    }
    if (order == UNDECIDED) {
      throw TextOrder.unknownCharacter(name);
    }
    return order;
  }

  /** Moves to a wider repertoire, if the text has a character that the present one lacks. */
  private boolean widen(String text) throws SQLException {
    Levels levels = levels();
    int[] lacking = text.codePoints().filter(c -> levels.get(c) == null).toArray();
    if (tier + 1 == TIERS.size() || lacking.length == 0) {
      return false;
    }
    do {
      tier++;
    } while (tier + 1 < TIERS.size()
        && !IntStream.of(lacking).allMatch(REPERTOIRES.get(tier)::get));
    return true;
  }

  private int compare(Levels levels, String a, String b) {
    String x = Composition.of(a);
    String y = Composition.of(b);
    Letters left = new Letters(levels, x);
    Letters right = new Letters(levels, y);
    for (int p = 0; p != Letters.END; ) {
      p = left.next();
      int q = right.next();
      if (p == UNDECIDED || q == UNDECIDED) {
        return UNDECIDED;
      }
      if (p != q) {
        return Integer.compare(p, q);
      }
    }
    if (!isNormalized(a)
        || !isNormalized(b)
        || (libc
            && (SkippedDigits.hasMarkInRun(levels, x) || SkippedDigits.hasMarkInRun(levels, y)))) {
      return UNDECIDED;
    }
    int order = levels.skipsDigits() ? SkippedDigits.compare(levels, x, y) : 0;
    if (order == 0 && !x.equals(y)) {
      order = compareAccentsAndCase(weights(levels, x), weights(levels, y));
    }
    if (order == 0 && libc) {
      order = x.equals(a) && y.equals(b) ? compareTies(levels, a, b) : UNDECIDED;
    }
    return order == 0 && deterministic ? TextOrder.byCodePoint(a, b) : order;
  }

  /** Servers weigh marks in the order written, which composing them would change. */
  private static boolean isNormalized(String text) {
    return text.codePoints().noneMatch(Composition::isMark)
        || Normalizer.isNormalized(text, Normalizer.Form.NFC)
        || Normalizer.isNormalized(text, Normalizer.Form.NFD);
  }

  /** The weights of the characters that count on the first three levels. */
  private static List<Weights> weights(Levels levels, String text) {
    return text.codePoints()
        .mapToObj(c -> Objects.requireNonNull(levels.get(c)))
        .filter(weights -> weights.letters().length > 0 || weights.accent() != 0)
        .toList();
  }

  /** Compares two strings that spell the same letters. */
  private static int compareAccentsAndCase(List<Weights> a, List<Weights> b) {
    int variant = 0;
    for (int i = 0; i < Math.max(a.size(), b.size()); i++) {
      Weights x = i < a.size() ? a.get(i) : null;
      Weights y = i < b.size() ? b.get(i) : null;
      if (x == null || y == null || x.letters().length != y.letters().length) {
        // A mark weighs more than the letter, or the end, that the other side has in its place.
        if (isMark(x) != isMark(y)) {
          return isMark(x) ? 1 : -1;
        }
        return compareUnaligned(a.subList(i, a.size()), b.subList(i, b.size()));
      }
      if (x.equals(y)) {
        continue;
      }
      if (x.variant() == Levels.UNKNOWN || y.variant() == Levels.UNKNOWN) {
        return UNDECIDED;
      }
      if (x.accent() != y.accent()) {
        // The lesser letter's own marks may make up the difference.
        List<Weights> lesser = x.accent() < y.accent() ? a : b;
        boolean marked = !isMark(x) && i + 1 < lesser.size() && isMark(lesser.get(i + 1));
        return marked ? UNDECIDED : x.accent() - y.accent();
      }
      variant = variant == 0 ? x.variant() - y.variant() : variant;
    }
    return variant;
  }

  private static boolean isMark(@Nullable Weights weights) {
    return weights != null && weights.letters().length == 0;
  }

  /**
   * One side goes on with a ligature where the other has plain letters. If that gives it an accent,
   * and the other has none there, it comes later.
   */
  private static int compareUnaligned(List<Weights> a, List<Weights> b) {
    if (startsAccented(a) && startsPlain(b, a.get(0).letters().length)) {
      return 1;
    }
    return startsAccented(b) && startsPlain(a, b.get(0).letters().length) ? -1 : UNDECIDED;
  }

  private static boolean startsAccented(List<Weights> text) {
    return !text.isEmpty() && text.get(0).accent() == Levels.LIGATURE;
  }

  private static boolean startsPlain(List<Weights> text, int letters) {
    return text.stream().limit(letters).allMatch(w -> w.letters().length == 1 && w.accent() == 0)
        && (text.size() <= letters || !isMark(text.get(letters)));
  }

  /** glibc's last level weighs punctuation, and how many weightless characters precede it. */
  private static int compareTies(Levels levels, String a, String b) {
    return Arrays.compare(ties(levels, a), ties(levels, b));
  }

  private static int[] ties(Levels levels, String text) {
    IntStream.Builder ties = IntStream.builder();
    int skipped = 0;
    for (int c : text.codePoints().toArray()) {
      int tie = Objects.requireNonNull(levels.get(c)).tie();
      if (tie == 0) {
        skipped++;
      } else {
        int times =
            levels.isUndefined(c)
                ? Character.toString(c).getBytes(StandardCharsets.UTF_8).length
                : 1;
        for (; times > 0; times--, skipped = 0) {
          ties.add(skipped).add(tie);
        }
      }
    }
    return ties.build().toArray();
  }

  @Override
  public String key(String value) throws SQLException {
    if (deterministic) {
      return value;
    }
    String text = Composition.of(value);
    while (widen(text)) {
      levels();
    }
    Levels levels = levels();
    if (text.codePoints().anyMatch(c -> levels.get(c) == null)) {
      throw TextOrder.unknownCharacter(name);
    }
    StringBuilder key = new StringBuilder();
    for (Weights weights : weights(levels, text)) {
      if (isMark(weights) || (weights.accent() == 0 && weights.variant() == Levels.UNKNOWN)) {
        throw TextOrder.unknownCharacter(name);
      }
      key.append(Arrays.toString(weights.letters())).append(weights.accent());
      key.append('.').append(weights.variant()).append(';');
    }
    return key.toString();
  }

  @Override
  public boolean matchesExactly() {
    return deterministic;
  }

  @Override
  public String foldForLike(String value) throws SQLException {
    if (!deterministic) {
      throw TextOrder.unknownRules(name);
    }
    return value;
  }

  /** Walks the first-level weights of a string. */
  private static final class Letters {
    static final int END = -1;
    private static final int[] NONE = {};

    private final Levels levels;
    private final String text;
    private int position;
    private int[] pending = NONE;
    private int taken;

    Letters(Levels levels, String text) {
      this.levels = levels;
      this.text = text;
    }

    int next() {
      while (taken == pending.length) {
        if (position == text.length()) {
          return END;
        }
        int c = text.codePointAt(position);
        Weights weights = levels.get(c);
        // Catalan's l·l is one letter with an accent.
        boolean joined = c == '·' && position > 0 && (text.charAt(position - 1) | ' ') == 'l';
        if (weights == null || joined) {
          return UNDECIDED;
        }
        position += Character.charCount(c);
        pending = weights.letters();
        taken = 0;
      }
      return pending[taken++];
    }
  }
}
