package io.formlock.jdbc.value;

import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.sql.SQLException;
import java.sql.Types;

/**
 * Checks that a column will keep a ciphertext as it is. The database cannot be left to object:
 * INSERT IGNORE and lax modes truncate and substitute, after which nothing decrypts.
 */
final class ColumnCapacity {
  private ColumnCapacity() {}

  static void check(ProtectedColumn column, ValueRules rules, String stored) throws SQLException {
    Column.Type type = column.column().type();
    if (type.isText()) {
      checkWidth(column, rules.length(type, stored));
      if (!isAscii(stored) && !type.characters().holds(stored)) {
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

  static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }
}
