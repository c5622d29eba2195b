package io.formlock.jdbc.value;

import io.formlock.format.Traits;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.jdbc.dialect.TextEquality;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.policy.FieldDefinition.Match;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Keeps equality on the index under a collation that ignores case or accents: the search value is
 * respelt as the only stored value that the collation could equate it with.
 */
final class LooseMatching {
  private final ProtectedColumn column;
  private final Traits traits;
  private final boolean applies;

  LooseMatching(ProtectedColumn column) {
    this.column = column;
    this.traits = column.format().traits();
    this.applies =
        column.column().type().loose()
            && column.field().match() == Match.COLLATION
            && traits.looseMatch() != LooseMatch.UNSAFE;
  }

  /** Refuses a value that a search for another spelling should find, and could not. */
  void checkStorable(String plain) throws SQLException {
    if (ColumnCapacity.isAscii(plain)) {
      return;
    }
    if (column.format().builtInName().filter("email"::equals).isPresent()
        && column.format().hasLookalike(plain)) {
      throw Errors.invalidValue(
          column.toString(),
          "the address has a letter, such as ß or İ, whose case databases change in ways that its ciphertext cannot follow",
          "Use the format 'text' for such addresses.");
    }
    if (traits.looseMatch() != LooseMatch.SAFE_FOR_ASCII || !column.column().type().loose()) {
      return;
    } else if (column.column().is(Column.Trait.UNIQUE)) {
      throw Errors.invalidValue(
          column.toString(),
          "under the collation %s a unique column takes only ASCII values, because two others could get equal ciphertexts"
              .formatted(column.column().type().collation()),
          "Give the column a binary collation.");
    } else if (applies) {
      throw Errors.invalidValue(
          column.toString(),
          "under the collation %s only ASCII values can be stored and still be found"
              .formatted(column.column().type().collation()),
          "Give the column a binary collation, or set 'match: exact' on field '%s'."
              .formatted(column.field().name()));
    }
  }

  /** The value as a stored one would be spelt, or null if none can equal it. */
  @Nullable String fold(String value, TextEquality collations) throws SQLException {
    if (!applies) {
      return value;
    }
    Column.Type type = column.column().type();
    boolean plainAscii = value.chars().allMatch(c -> c >= ' ' && c <= '~');
    if (!plainAscii && traits.looseMatch() == LooseMatch.SAFE && column.cipher().accepts(value)) {
      return value;
    }
    // The database is asked for its rules only if the value needs them.
    String ascii =
        plainAscii ? value : collations.foldToAscii(type.name(), type.collation(), value);
    if (ascii == null) {
      return null;
    }
    String respelt = inStoredCase(ascii);
    return respelt.equals(ascii)
            || collations.equates(type.name(), type.collation(), respelt, ascii)
        ? respelt
        : ascii;
  }

  private String inStoredCase(String ascii) {
    for (String placeholder : column.field().pass()) {
      if (placeholder.equalsIgnoreCase(ascii.stripTrailing())) {
        return placeholder;
      }
    }
    return switch (traits.plain().letters()) {
      case UPPER -> ascii.toUpperCase(Locale.ROOT);
      case LOWER -> ascii.toLowerCase(Locale.ROOT);
      default -> ascii;
    };
  }
}
