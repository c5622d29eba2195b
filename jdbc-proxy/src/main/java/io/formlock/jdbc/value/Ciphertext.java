package io.formlock.jdbc.value;

import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** A ciphertext on its way to the database, as a parameter or as SQL text. */
public final class Ciphertext {
  /** Any whole number of this many characters fits a long. */
  private static final int LONG_DIGITS = 18;

  private final String text;
  private final ValueForm form;
  private final ValueRules rules;

  Ciphertext(String text, ValueForm form, ValueRules rules) {
    this.text = text;
    this.form = form;
    this.rules = rules;
  }

  /** The Java value for {@code setObject}. */
  public Object value() {

    return form == ValueForm.TIMESTAMP && rules.has(ValueHabit.BINDS_AS_TEXT) ? text : typed();
  }

  /** Dates use java.time, which no time zone shifts. */
  Object typed() {
    return switch (form) {
      case TEXT, VENDOR -> text;
      case INTEGER ->
          text.length() <= LONG_DIGITS ? (Object) Long.valueOf(text) : new BigDecimal(text);
      case DECIMAL -> new BigDecimal(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      case BYTES -> HexFormat.of().parseHex(text);
      case UUID -> rules.has(ValueHabit.BINDS_AS_TEXT) ? text : UUID.fromString(text);
    };
  }

  /** Binds it to a statement of the database's own driver. */
  public void bind(PreparedStatement statement, int index) throws SQLException {
    switch (form) {
      case TEXT -> statement.setString(index, text);
      case VENDOR -> bindUntyped(statement, index);
      default -> statement.setObject(index, value());
    }
  }

  /** Binds it so that a database that can will infer its type from the statement. */
  public void bindUntyped(PreparedStatement statement, int index) throws SQLException {
    if (rules.has(ValueHabit.INFERS_PARAMETER_TYPES) && form != ValueForm.BYTES) {
      statement.setObject(index, text, Types.OTHER);
    } else {
      statement.setObject(index, value());
    }
  }

  String literal(UnaryOperator<String> quote) {
    return switch (form) {
      // Without brackets, a minus sign could join the operator before it.
      case INTEGER, DECIMAL -> text.startsWith("-") ? "(" + text + ")" : text;
      case DATE, TIMESTAMP -> form + " " + stringLiteral(quote);
      default -> stringLiteral(quote);
    };
  }

  String stringLiteral(UnaryOperator<String> quote) {
    if (form == ValueForm.BYTES) {
      return rules.bytesLiteral(text);
    }
    return quote.apply(text);
  }
}
