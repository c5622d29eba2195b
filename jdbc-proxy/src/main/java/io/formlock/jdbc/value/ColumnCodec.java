package io.formlock.jdbc.value;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.format.Traits;
import io.formlock.format.ValueType;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TextEquality;
import io.formlock.jdbc.dialect.TimeRounding;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.metrics.Counter;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts and decrypts the values of one protected column. Immutable.
 *
 * <p>A value goes from its Java type to its canonical string, then to ciphertext, which {@link
 * #sent} binds or {@link #literal} prints. Trailing spaces pass through in both directions, because
 * the database adds and strips them as values move between CHAR and VARCHAR.
 */
public final class ColumnCodec {
  /**
   * Recent codecs, one to a slot, since every execution needs some. There is no lock: a codec is
   * immutable, so a race only makes one twice.
   */
  private static final @Nullable ColumnCodec[] RECENT = new ColumnCodec[1024];

  private final ProtectedColumn column;
  private final ValueRules rules;
  private final TimeRounding times;
  private final FieldCipher cipher;
  private final CanonicalText spelling;
  private final LooseMatching looseMatching;

  /** Whether trailing spaces can only be padding, being no part of the format. */
  private final boolean spacesArePadding;

  private ColumnCodec(ProtectedColumn column, ValueRules rules, TimeRounding times) {
    Traits traits = column.format().traits();
    this.column = column;
    this.rules = rules;
    this.times = times;
    this.cipher = column.cipher();
    this.spelling = new CanonicalText(column, rules, times);
    this.looseMatching = new LooseMatching(column);
    this.spacesArePadding =
        column.column().type().isText()
            && traits.stored().type() != ValueType.BYTES
            && (column.format().keepsTrailingSpaces()
                || !(traits.plain().canEndInSpace() || traits.stored().canEndInSpace()));
  }

  /** The codec for values that a column holds already, which need no rounding. */
  public static ColumnCodec of(ProtectedColumn column, Dialect dialect) {
    return of(column, dialect.values(), dialect.values().timeRounding());
  }

  /** The codec for the values of a session's statements. */
  public static ColumnCodec of(ProtectedColumn column, Session session) {
    ValueRules rules = session.dialect().values();
    return of(column, rules, rules.timeRounding(session));
  }

  @SuppressWarnings("ReferenceEquality") // A plan keeps its columns, and equals compares deeply.
  private static ColumnCodec of(ProtectedColumn column, ValueRules rules, TimeRounding times) {
    int slot = (System.identityHashCode(column) + times.ordinal()) & (RECENT.length - 1);
    ColumnCodec known = RECENT[slot];
    if (known == null || known.column != column || known.rules != rules || known.times != times) {
      known = new ColumnCodec(column, rules, times);
      RECENT[slot] = known;
    }
    return known;
  }

  public ProtectedColumn column() {
    return column;
  }

  /** Whether the application sees another type than the column's, as with an output format. */
  public boolean changesType() {
    return spelling.plainForm() != spelling.storedForm();
  }

  /**
   * The ciphertext to write for a value: a String, number, {@code java.time} date, UUID or bytes.
   *
   * @throws SQLException of class 22 if it is outside the format or would not survive in the column
   */
  public String store(Object value) throws SQLException {
    String stored = encrypt(storable(value));
    checkFits(stored);
    return stored;
  }

  /** As {@link #store} for each value, but several times faster. Nulls stay null. */
  public List<@Nullable String> storeAll(List<? extends @Nullable Object> values)
      throws SQLException {
    List<@Nullable String> plain = new ArrayList<>(values.size());
    for (Object value : values) {
      plain.add(value == null ? null : storable(value));
    }
    List<@Nullable String> stored;
    try {
      stored = applyAll(plain, cipher::encryptAll);
    } catch (InvalidValueException e) {
      throw outsideFormat(e);
    }
    Counter.VALUES_ENCRYPTED.add(values.size());
    for (String each : stored) {
      if (each != null) {
        checkFits(each);
      }
    }
    return stored;
  }

  /** Refuses a ciphertext that this column would truncate or transcode, and so lose. */
  public void checkFits(String stored) throws SQLException {
    ColumnCapacity.check(column, rules, stored.substring(0, coreLength(stored)));
  }

  /**
   * The ciphertext to compare the column with. For a value that the column cannot hold, it is a
   * fixed stand-in that equals no stored value and says nothing of the value.
   */
  public String search(Object value, TextEquality collations) throws SQLException {
    String exact = spelling.exact(value);
    String folded = exact == null ? null : looseMatching.fold(exact, collations);
    try {
      return folded == null ? NoMatch.of(column) : encryptMember(folded);
    } catch (InvalidValueException outsideFormat) {
      return NoMatch.of(column);
    }
  }

  /** As {@link #search}, where the comparison is of bytes whatever the column's collation. */
  public String searchExactly(Object value) throws SQLException {
    String stored = carry(value);
    return stored != null ? stored : NoMatch.of(column);
  }

  /**
   * The ciphertext of a value that stands in for the column's own, as in {@code COALESCE(email,
   * ?)}; null if no ciphertext decrypts to it.
   */
  public @Nullable String carry(Object value) throws SQLException {
    String exact = spelling.exact(value);
    return exact != null && accepts(exact) ? encrypt(exact) : null;
  }

  /** What a cast to a type like the column's makes of a value; null if that depends on the type. */
  public @Nullable Object afterCast(Object value) throws SQLException {
    return switch (spelling.plainForm()) {
      case DATE -> LocalDate.parse(spelling.rounded(value));
      case INTEGER, DECIMAL, TIMESTAMP ->
          spelling.rounded(value).equals(spelling.exact(value)) ? value : null;
      default -> value;
    };
  }

  /** Whether a ciphertext beside the column makes the result a wider type than the column's. */
  public boolean widensType(String stored) {
    if (rules.has(ValueHabit.LITERALS_WIDEN_CHOICES)
        && spelling.storedForm() == ValueForm.TIMESTAMP) {
      return true; // The result is text, which must keep the spelling of the value given.
    }
    // MySQL types a number by how many digits it has, and takes a long INT for a BIGINT.
    return rules.has(ValueHabit.LITERALS_WIDEN_CHOICES)
        && spelling.storedForm() == ValueForm.INTEGER
        && column.column().type().jdbcType() != Types.BIGINT
        && stored.length() >= 9;
  }

  /** Whether the database's lower and upper do to the ciphertext what they do to this value. */
  public boolean foldsCase(Object value) {
    return !(value instanceof String text) || column.format().foldsCase(text);
  }

  /** {@link #store}, as SQL text to stand in place of a literal. */
  public String storeLiteral(Object value, UnaryOperator<String> quote) throws SQLException {
    return literal(store(value), value, quote);
  }

  /** A ciphertext as SQL text of the column's own type; {@code quote} makes a string literal. */
  public String literal(String stored, UnaryOperator<String> quote) {
    return sent(stored).literal(quote);
  }

  /** A ciphertext as SQL text in place of a value: a String's is a bare string, even for a date. */
  public String literal(String stored, Object replaced, UnaryOperator<String> quote) {
    Ciphertext sent = sent(stored);
    return replaced instanceof String ? sent.stringLiteral(quote) : sent.literal(quote);
  }

  /** A ciphertext in the form that the column takes. */
  public Ciphertext sent(String stored) {
    return new Ciphertext(stored, spelling.storedForm(), rules);
  }

  /** The plaintext of a stored value, in canonical form. */
  public String decrypt(String stored) throws SQLException {
    Counter.VALUES_DECRYPTED.add(1);
    try {
      int end = coreLength(stored);
      return withPadding(cipher.decrypt(stored.substring(0, end)), stored, end);
    } catch (InvalidValueException e) {
      throw undecryptable();
    }
  }

  /** As {@link #decrypt} for each value, but several times faster. Nulls stay null. */
  public List<@Nullable String> decryptAll(List<@Nullable String> stored) throws SQLException {
    Counter.VALUES_DECRYPTED.add(stored.size());
    try {
      return applyAll(stored, cipher::decryptAll);
    } catch (InvalidValueException e) {
      throw undecryptable();
    }
  }

  /** A reader for one column of one result set. */
  public ColumnReader reader(int index) {
    return new ColumnReader(this, spelling, rules, index);
  }

  private String storable(Object value) throws SQLException {
    String plain = spelling.rounded(value);
    looseMatching.checkStorable(plain);
    return plain;
  }

  private boolean accepts(String plain) {
    return cipher.accepts(plain.substring(0, coreLength(plain)));
  }

  private String encrypt(String plain) throws SQLException {
    try {
      return encryptMember(plain);
    } catch (InvalidValueException e) {
      throw outsideFormat(e);
    }
  }

  private String encryptMember(String plain) {
    int end = coreLength(plain);
    String stored = withPadding(cipher.encrypt(plain.substring(0, end)), plain, end);
    Counter.VALUES_ENCRYPTED.add(1);
    return stored;
  }

  private List<@Nullable String> applyAll(
      List<@Nullable String> values, UnaryOperator<List<@Nullable String>> batch) {
    boolean padded = false;
    for (String value : values) {
      padded |= value != null && value.endsWith(" ");
    }
    if (!padded) {
      return batch.apply(values);
    }
    List<@Nullable String> cores = new ArrayList<>(values.size());
    for (String value : values) {
      cores.add(value == null ? null : value.substring(0, coreLength(value)));
    }
    List<@Nullable String> results = new ArrayList<>(batch.apply(cores));
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (value != null && value.endsWith(" ")) {
        results.set(i, withPadding(results.get(i), value, coreLength(value)));
      }
    }
    return results;
  }

  /** The length of a value without the trailing spaces that are not encrypted with it. */
  private int coreLength(String value) {
    int end = value.length();
    while (end > 0 && value.charAt(end - 1) == ' ') {
      end--;
    }
    boolean padded =
        end < value.length()
            && (spacesArePadding
                || (column.column().type().padded() && cipher.passes(value.substring(0, end))));
    return padded ? end : value.length();
  }

  private static String withPadding(@Nullable String core, String original, int end) {
    return end == original.length() ? String.valueOf(core) : core + original.substring(end);
  }

  private SQLException outsideFormat(InvalidValueException fault) {
    return Errors.invalidValue(
        column.toString(),
        fault.reason(),
        "Correct the value, or list it as a placeholder under 'pass' in field '%s'."
            .formatted(column.field().name()));
  }

  private SQLException undecryptable() {
    return Errors.invalidValue(
        column.toString(),
        "a stored value is not a ciphertext of field '%s'".formatted(column.field().name()),
        "Something wrote or changed it without Formlock; write the value again through Formlock.");
  }
}
