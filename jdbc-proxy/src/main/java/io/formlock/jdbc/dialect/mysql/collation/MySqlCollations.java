package io.formlock.jdbc.dialect.mysql.collation;

import io.formlock.jdbc.collation.TextOrder;
import io.formlock.jdbc.dialect.mariadb.collation.MariaDbCollations;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.IntPredicate;

/** MySQL's older collations are MariaDB's. Those of Unicode 9.0 weigh text in their own way. */
public final class MySqlCollations extends MariaDbCollations {
  /** MySQL changes case in place, so a letter that gains a byte overwrites the next one. */
  @Override
  protected IntPredicate garbledByCaseChange(String collation) {
    boolean recent = collation.contains("_0900_") || collation.contains("_520_");
    return c ->
        recent
            && c < 0x800
            && Math.max(Character.toLowerCase(c), Character.toUpperCase(c)) >= 0x800;
  }

  @Override
  protected TextOrder order(Connection connection, String collation, String text)
      throws SQLException {
    if (collation.equals("utf8mb4_0900_bin")) {
      return TextOrder::byCodePoint;
    } else if (!collation.contains("_0900_")) {
      return super.order(connection, collation, text);
    } else if (collation.matches("utf8mb4_(ja|zh)_.*")) {
      // A kana's or an ideograph's weight depends on its neighbours.
      throw TextOrder.unknownRules(collation);
    }
    return new UnicodeWeightOrder(connection, collation, text);
  }
}
