package io.formlock.jdbc.value;

import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.UUID;

/** A ciphertext on its way to the database, as a parameter or as SQL text. */
public final class Ciphertext {
  /** Any whole number of this many characters fits a long. */
  private static final int LONG_DIGITS = 18;

  private final String text;
  private final Form form;
  private final Product dialect;

  Ciphertext(String text, Form form, Product dialect) {
    this.text = text;
    this.form = form;
    this.dialect = dialect;
  }

  /** The Java value for {@code setObject}. */
  public Object value() {
    // MySQL's driver drops the fraction of a LocalDateTime for a server that it takes to be old.
    return form == Form.TIMESTAMP && dialect == Product.MYSQL ? text : typed();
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
      case UUID -> dialect == Product.MYSQL ? text : UUID.fromString(text);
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

  /** Binds it so that PostgreSQL infers its type from the statement. */
  public void bindUntyped(PreparedStatement statement, int index) throws SQLException {
    if (dialect == Product.POSTGRESQL && form != Form.BYTES) {
      statement.setObject(index, text, Types.OTHER);
    } else {
      statement.setObject(index, value());
    }
  }

  String literal(Syntax syntax) {
    return switch (form) {
      // Without brackets, a minus sign could join the operator before it.
      case INTEGER, DECIMAL -> text.startsWith("-") ? "(" + text + ")" : text;
      case DATE, TIMESTAMP -> form + " " + stringLiteral(syntax);
      default -> stringLiteral(syntax);
    };
  }

  String stringLiteral(Syntax syntax) {
    if (form == Form.BYTES) {
      return dialect == Product.POSTGRESQL ? "decode('" + text + "', 'hex')" : "X'" + text + "'";
    }
    return Literals.string(text, syntax);
  }
}
