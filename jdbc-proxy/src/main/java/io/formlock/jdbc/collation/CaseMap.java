package io.formlock.jdbc.collation;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What a database's {@code lower} and {@code upper} make of each character. */
public final class CaseMap {
  private static final int SIGMA = 'Σ';
  private static final String WORD_ENDING_IN_SIGMA = "ΑΣ";

  /** Where Lithuanian, Turkish and Greek rules look at a letter's neighbours. */
  private static final List<String> CONTEXTS =
      List.of("I\u0307", "I\u0300", "i\u0307", "J\u0301", "άι", "αή", "Aa");

  private final Direction lower;
  private final Direction upper;
  private final boolean finalSigma;

  private CaseMap(Direction lower, Direction upper, boolean finalSigma) {
    this.lower = lower;
    this.upper = upper;
    this.finalSigma = finalSigma;
  }

  /**
   * Asks the database.
   *
   * @param text SQL that gives one parameter the collation
   * @param lastCodePoint the greatest that the database can be sent
   * @param garbled the characters whose case the database cannot change safely, which are refused
   */
  static CaseMap learn(
      Connection connection, String collation, String text, int lastCodePoint, IntPredicate garbled)
      throws SQLException {
    int[] characters =
        Repertoire.cased().filter(c -> c <= lastCodePoint && !garbled.test(c)).toArray();
    boolean unicode = lastCodePoint > SIGMA;
    StringBuilder question = new StringBuilder();
    for (int c : characters) {
      question.appendCodePoint(c).append(' ');
    }
    if (unicode) {
      question.append(WORD_ENDING_IN_SIGMA).append(' ').append(String.join(" ", CONTEXTS));
    }
    String sql = "SELECT CONCAT(%1$s, ''), LOWER(%1$s), UPPER(%1$s)".formatted(text);
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 1; i <= 3; i++) {
        statement.setString(i, question.toString());
      }
      try (ResultSet answer = statement.executeQuery()) {
        answer.next();
        String[] held = answer.getString(1).split(" ");
        String[] lower = answer.getString(2).split(" ");
        String[] upper = answer.getString(3).split(" ");
        return new CaseMap(
            new Direction(collation, characters, held, lower, garbled),
            new Direction(collation, characters, held, upper, garbled),
            unicode && lower[characters.length].endsWith("ς"));
      }
    }
  }

  String lower(String value) throws SQLException {
    if (!finalSigma || value.indexOf(SIGMA) < 0) {
      return lower.apply(value);
    }
    StringBuilder marked = new StringBuilder(value);
    for (int i = value.indexOf(SIGMA); i >= 0; i = value.indexOf(SIGMA, i + 1)) {
      if (casedBeside(value, i, -1) && !casedBeside(value, i, 1)) {
        marked.setCharAt(i, 'ς');
      }
    }
    return lower.apply(marked.toString());
  }

  String upper(String value) throws SQLException {
    return upper.apply(value);
  }

  /** Unicode's Final_Sigma condition: the nearest neighbour that is not case-ignorable is cased. */
  private static boolean casedBeside(String value, int at, int step) {
    int i = at + step;
    while (i >= 0 && i < value.length() && caseIgnorable(value.charAt(i))) {
      i += step;
    }
    if (i < 0 || i >= value.length()) {
      return false;
    }
    char c = value.charAt(i);
    return Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c);
  }

  private static boolean caseIgnorable(char c) {
    return switch (Character.getType(c)) {
      case Character.NON_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.FORMAT,
          Character.MODIFIER_LETTER,
          Character.MODIFIER_SYMBOL ->
          true;
      default -> "'.:·‘’".indexOf(c) >= 0;
    };
  }

  /** One of the two mappings. */
  private static final class Direction {
    private final String collation;
    private final IntPredicate garbled;
    private final @Nullable String[] changes;

    /** Whether the language has rules about marks and Greek that no table of characters holds. */
    private final boolean contextual;

    Direction(
        String collation, int[] characters, String[] held, String[] mapped, IntPredicate garbled)
        throws SQLException {
      this.garbled = garbled;
      this.collation = collation;
      if (held.length != mapped.length || held.length < characters.length) {
        throw TextOrder.unknownRules(collation);
      }
      changes = new String[characters[characters.length - 1] + 1];
      for (int i = 0; i < characters.length; i++) {
        if (!mapped[i].equals(held[i])) {
          changes[characters[i]] = mapped[i];
        }
      }
      boolean differs = false;
      for (int i = characters.length + 1; i < held.length; i++) {
        differs |= !map(held[i]).equals(mapped[i]);
      }
      contextual = differs;
    }

    String apply(String value) throws SQLException {
      for (int i = 0; i < value.length(); i++) {
        char c = value.charAt(i);
        if (c >= 0x80 && (garbled.test(c) || (contextual && c >= 0x300 && c < 0x400))) {
          throw TextOrder.unknownCharacter(collation);
        }
      }
      return map(value);
    }

    private String map(String value) {
      StringBuilder mapped = new StringBuilder(value.length());
      for (int i = 0; i < value.length(); ) {
        int c = value.codePointAt(i);
        i += Character.charCount(c);
        String change = c < changes.length ? changes[c] : null;
        if (change == null) {
          mapped.appendCodePoint(c);
        } else {
          mapped.append(change);
        }
      }
      return mapped.toString();
    }
  }
}
