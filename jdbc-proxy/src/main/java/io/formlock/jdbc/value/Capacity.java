package io.formlock.jdbc.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.CharacterSet;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Product;
import java.sql.SQLException;
import java.sql.Types;

/**
 * Checks that a column will keep a ciphertext as it is. The database cannot be left to object:
 * INSERT IGNORE and lax modes truncate and substitute, after which nothing decrypts.
 */
final class Capacity {
  private Capacity() {}

  static void check(ProtectedColumn column, Product dialect, String stored) throws SQLException {
    Column.Type type = column.column().type();
    if (type.isText()) {
      checkWidth(column, length(type, dialect, stored));
      if (!isAscii(stored) && !CharacterSet.named(type.charset(), dialect).holds(stored)) {
        throw Errors.invalidValue(
            column.toString(),
            "the encrypted value has a character that the column's character set, %s, lacks"
                .formatted(type.charset()),
            "Convert the column to full Unicode.");
      }
    } else if (type.jdbcType() == Types.BINARY || type.jdbcType() == Types.VARBINARY) {
      checkWidth(column, stored.length() / 2);
    }
  }

  private static void checkWidth(ProtectedColumn column, int length) throws SQLException {
    Column.Type type = column.column().type();
    if (length > type.width()) {
      throw Errors.tooLong(
          column.toString(),
          "the encrypted value is too long for %s: it needs a width of %s"
              .formatted(type.declared(), length),
          "Shorten the value or widen the column.");
    }
  }

  private static int length(Column.Type type, Product dialect, String text) {
    if (dialect == Product.H2) {
      return text.length();
    }
    boolean countsBytes =
        dialect == Product.MYSQL
            ? type.name().endsWith("text")
            : type.charset().equals("sql_ascii");
    return countsBytes ? text.getBytes(UTF_8).length : text.codePointCount(0, text.length());
  }

  static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }
}
