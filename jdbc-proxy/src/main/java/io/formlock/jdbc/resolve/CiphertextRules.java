package io.formlock.jdbc.resolve;

import io.formlock.format.Traits;
import io.formlock.format.ValueType;
import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.policy.FieldDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which of the database's own operations mean on ciphertext what they mean on plaintext. */
final class CiphertextRules {
  private static final int LAST_ASCII = 0x7F;
  private static final Pattern TURKIC =
      Pattern.compile("(?i)turkish|azer|(?<![a-z])(tr|az)(?![a-z])");

  private CiphertextRules() {}

  static boolean sameField(List<ProtectedColumn> columns) {
    String field = columns.get(0).field().name();
    return columns.stream().allMatch(column -> column.field().name().equals(field));
  }

  /** Whether values from these columns of one field are equal just when their ciphertexts are. */
  static boolean equatable(List<ProtectedColumn> columns) {
    ProtectedColumn first = columns.get(0);
    Traits traits = first.format().traits();
    if (!traits.deterministic()) {
      return false;
    }
    if (first.field().match() == FieldDefinition.Match.EXACT
        || columns.stream().noneMatch(CiphertextRules::isLoose)) {
      return true;
    }
    return switch (traits.looseMatch()) {
      case SAFE -> true;
      case SAFE_FOR_ASCII -> columns.stream().allMatch(CiphertextRules::holdsOnlyAscii);
      case UNSAFE -> false;
    };
  }

  /**
   * Whether {@code lower} and {@code upper} commute with encryption, for the letters that they can.
   */
  static boolean foldable(List<ProtectedColumn> columns, Semantics semantics) {
    ProtectedColumn first = columns.get(0);
    return first.format().traits().caseTransparent()
        // A placeholder is stored as it is, so N/A would become n/a: neither it nor a ciphertext.
        && first.field().pass().stream()
            .allMatch(each -> each.toLowerCase(Locale.ROOT).equals(each.toUpperCase(Locale.ROOT)))
        && columns.stream().allMatch(column -> column.column().type().isText())
        && !foldsAsTurkic(columns, semantics);
  }

  /**
   * Whether no stored value has a letter that folds to ordinary ones, as İ and ß do, which a folded
   * search would miss. Free text can have them; an email address with one is never stored.
   */
  static boolean lacksLookalikes(List<ProtectedColumn> columns) {
    return columns.get(0).format().traits().looseMatch() != Traits.LooseMatch.UNSAFE
        || columns.stream().allMatch(CiphertextRules::holdsOnlyAscii);
  }

  /**
   * Whether the folded ciphertext of every stored value can be decrypted. A letter that databases
   * fold in their own ways, such as İ, would decrypt to another value without any error.
   */
  static boolean decryptsWhenFolded(List<ProtectedColumn> columns) {
    return columns.stream().allMatch(CiphertextRules::holdsOnlyAscii);
  }

  /** Whether every ciphertext in one column of a field survives in another, and is found there. */
  static boolean copyable(ProtectedColumn from, ProtectedColumn to, Semantics semantics) {
    Column.Type source = from.column().type();
    Column.Type target = to.column().type();
    if (!source.isText() || !target.isText()) {
      return source.isText() == target.isText();
    }

    boolean survives =
        !semantics.has(Behavior.STORES_WITH_LOSS)
            || (target.width() >= longest(from)
                && (holdsOnlyAscii(from)
                    || target.charset().equals(source.charset())
                    || target.charset().equals("utf8mb4")));
    return survives && (holdsOnlyAscii(from) || !holdsOnlyAscii(to));
  }

  /** The most characters that a text column's ciphertext can have. */
  static int longest(ProtectedColumn column) {
    Traits.Side stored = column.format().traits().stored();
    int placeholder = column.field().pass().stream().mapToInt(String::length).max().orElse(0);
    // H2 counts UTF-16 units, and bytes are stored as two digits each.
    long units =
        stored.maxCodePoint() > Character.MAX_VALUE || stored.type() == ValueType.BYTES ? 2 : 1;
    return (int)
        Math.min(column.column().type().width(), Math.max(placeholder, units * stored.maxLength()));
  }

  /**
   * Whether a space at the end can be part of what is enciphered. Built-in formats leave it alone.
   */
  static boolean enciphersSpaces(ProtectedColumn column) {
    Traits traits = column.format().traits();
    Map<String, Object> definition = column.format().definition();
    return (definition.containsKey("regex") || !traits.plain().equals(traits.stored()))
        && (traits.plain().canEndInSpace() || traits.stored().canEndInSpace());
  }

  /** Whether a value and its ciphertext are text, and end in as many spaces as each other. */
  static boolean keepsSpaces(ProtectedColumn column) {
    return column.column().type().isText()
        && column.format().traits().plain().type() == ValueType.TEXT
        && !enciphersSpaces(column);
  }

  /**
   * Whether a value is as long as its ciphertext.
   *
   * @param inCodePoints false if the database counts bytes or UTF-16 units
   */
  static boolean keepsLength(ProtectedColumn column, boolean inCodePoints) {
    Traits traits = column.format().traits();
    return traits.keepsLength()
        && keepsSpaces(column)
        && (inCodePoints
            || Math.max(traits.plain().maxCodePoint(), traits.stored().maxCodePoint())
                <= LAST_ASCII);
  }

  /** Whether two such values have the same bytes in UTF-8 just when their ciphertexts do. */
  static boolean comparesAsBytes(Value.Cipher value, Semantics semantics) {

    return value.folds().isEmpty()
        && value.columns().stream()
            .allMatch(
                column ->
                    column.format().traits().deterministic()
                        && keepsSpaces(column)
                        && semantics.obeysByteCollation(
                            column.column().type(), holdsOnlyAscii(column)));
  }

  /** Whether a step leaves alone the ciphertext of every value that it leaves alone. */
  static boolean unchangedBy(TextStep step, List<ProtectedColumn> columns, Semantics semantics) {
    ProtectedColumn first = columns.get(0);
    if (!keepsSpaces(first) || step == TextStep.TRIM) {
      return keepsSpaces(first);
    }
    Traits traits = first.format().traits();
    Traits.Letters same = step == TextStep.UPPER ? Traits.Letters.UPPER : Traits.Letters.LOWER;
    return Stream.of(traits.plain(), traits.stored())
            .allMatch(
                side ->
                    side.maxCodePoint() <= LAST_ASCII
                        && (side.letters() == same || side.letters() == Traits.Letters.NONE))
        && first.field().pass().stream()
            .allMatch(each -> each.equals(TextStep.apply(Set.of(step), each)))
        && !foldsAsTurkic(columns, semantics);
  }

  static boolean isLoose(ProtectedColumn column) {
    return column.column().type().loose();
  }

  private static boolean holdsOnlyAscii(ProtectedColumn column) {
    Traits traits = column.format().traits();
    return traits.stored().maxCodePoint() <= LAST_ASCII
        || (isLoose(column)
            && traits.looseMatch() == Traits.LooseMatch.SAFE_FOR_ASCII
            && column.field().match() == FieldDefinition.Match.COLLATION);
  }

  /** These languages pair i with İ and ı with I. */
  private static boolean foldsAsTurkic(List<ProtectedColumn> columns, Semantics semantics) {

    return (semantics.has(Behavior.FOLDS_BY_JVM_LOCALE)
            && TURKIC.matcher(Locale.getDefault().getLanguage()).matches())
        || columns.stream()
            .anyMatch(column -> TURKIC.matcher(column.column().type().collation()).find());
  }
}
