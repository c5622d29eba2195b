package io.formlock.operations.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.Formlock;
import io.formlock.format.Format;
import io.formlock.format.ValueType;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.error.ColumnValueException;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.survey.SurveyedColumn;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a column holds into what it should hold, by the driver's own rules. Values are text as
 * {@link BatchReader} reads it. Thread-safe.
 */
final class Converter {
  final Column column;
  final FieldDefinition field;
  private final @Nullable ColumnCodec from;
  private final @Nullable ColumnCodec to;
  private final Format storedFormat;
  private final boolean isBinary;

  /** Whether an ASCII value in the format is sure to give a ciphertext that fits where it did. */
  private final boolean asciiAlwaysFits;

  /** Null stands for plaintext, which only one of the two may be. */
  Converter(
      Formlock formlock,
      Dialect dialect,
      RelationName table,
      Column column,
      @Nullable FieldDefinition from,
      @Nullable FieldDefinition to) {
    this.column = column;
    this.field = Optional.ofNullable(to).or(() -> Optional.ofNullable(from)).orElseThrow();
    this.from = from == null ? null : codec(formlock, dialect, table, column, from);
    this.to = to == null ? null : codec(formlock, dialect, table, column, to);
    this.storedFormat = (from == null ? field : from).format();
    this.isBinary = RowReplacer.isBinary(column);
    this.asciiAlwaysFits =
        from == null
            && column.type().isText()
            && field.format().traits().keepsLength()
            && (field.format().builtInName().isPresent()
                || field.format().traits().stored().maxCodePoint() < 0x80);
  }

  static List<Converter> of(Formlock formlock, Dialect dialect, List<Change> changes) {
    List<Converter> converters = new ArrayList<>();
    for (Change change : changes) {
      SurveyedColumn site = change.site();
      converters.add(
          new Converter(
              formlock, dialect, site.table().name(), site.column(), change.from(), change.to()));
    }
    return converters;
  }

  private static ColumnCodec codec(
      Formlock formlock,
      Dialect dialect,
      RelationName table,
      Column column,
      FieldDefinition field) {
    return ColumnCodec.of(
        new ProtectedColumn(table, column, field, formlock.cipher(field)), dialect);
  }

  /** Whether the values read are plaintext. */
  boolean encrypts() {
    return from == null;
  }

  /** Converts a batch, or throws an error that quotes no value. */
  List<@Nullable String> convert(List<@Nullable String> stored) throws SQLException {
    List<@Nullable String> values = stored;
    if (!column.type().isText() && !isBinary) {
      values = map(values, storedFormat::canonical);
    }
    if (from != null) {
      values = from.decryptAll(values);
    }
    if (to != null) {
      boolean bytes = from == null ? isBinary : plainType(from) == ValueType.BYTES;
      if (bytes && plainType(to) != ValueType.BYTES) {
        return to.storeAll(asText(values));
      }
      return to.storeAll(bytes ? map(values, HexFormat.of()::parseHex) : values);
    }
    ColumnCodec codec = Optional.ofNullable(from).orElseThrow();
    if (isBinary && plainType(codec) != ValueType.BYTES) {
      values = map(values, Converter::hexOf);
    }
    for (String value : values) {
      if (value != null) {
        codec.checkFits(value);
      }
    }
    return values;
  }

  /** The text that a binary column holds. */
  private List<@Nullable String> asText(List<@Nullable String> hex) throws SQLException {
    List<@Nullable String> texts =
        map(hex, value -> new String(HexFormat.of().parseHex(value), UTF_8));
    if (!map(texts, Converter::hexOf).equals(hex)) {
      throw Errors.invalidValue(column.name(), "the bytes are not UTF-8 text", "");
    }
    return texts;
  }

  private static String hexOf(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  private static ValueType plainType(ColumnCodec codec) {
    return codec.column().format().traits().plain().type();
  }

  private static <T> List<@Nullable T> map(
      List<@Nullable String> values, Function<String, T> function) {
    List<@Nullable T> results = new ArrayList<>(values.size());
    for (String value : values) {
      results.add(value == null ? null : function.apply(value));
    }
    return results;
  }

  /** Whether a whole batch can be converted, found without encrypting where that is possible. */
  boolean canConvert(List<@Nullable String> stored) {
    List<@Nullable String> doubtful = new ArrayList<>();
    for (String value : stored) {
      if (value != null && !(asciiAlwaysFits && isAscii(value) && storedFormat.accepts(value))) {
        doubtful.add(value);
      }
    }
    return failure(doubtful).isEmpty();
  }

  private static boolean isAscii(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  /** Why a value cannot be converted, in words that do not quote it. */
  Optional<String> problem(@Nullable String stored) {
    Optional<String> failure = failure(Collections.singletonList(stored));
    if (failure.isEmpty() || stored == null || column.type().isText() || isBinary || from != null) {
      return failure;
    }
    // For a value such as 0000-00-00, the driver would speak of Java's types.
    return storedFormat
        .problem(storedFormat.canonical(stored))
        .map(why -> "the value is outside its format: " + why)
        .or(() -> failure);
  }

  private Optional<String> failure(List<@Nullable String> stored) {
    try {
      convert(stored);
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(
          e instanceof ColumnValueException value ? value.reason() : Errors.problem(e));
    }
  }
}
