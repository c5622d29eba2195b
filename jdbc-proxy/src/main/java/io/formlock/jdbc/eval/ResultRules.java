package io.formlock.jdbc.eval;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Locale;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** How one database and its drivers describe, label and print the columns of a result. */
public interface ResultRules {
  /** Before this year, drivers differ in the {@code java.sql.Date} that they make of a day. */
  int FIRST_GREGORIAN_YEAR = 1583;

  /**
   * A double's shortest digits, with an exponent if that is 15 or more, or under the least.
   *
   * @param exponentFormat a format for the letter and the exponent
   */
  static String printed(double real, int least, String exponentFormat) {
    BigDecimal digits = BigDecimal.valueOf(Math.abs(real)).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    String sign = Math.copySign(1, real) < 0 ? "-" : "";
    if (exponent < 15 && exponent >= least) {
      return sign + digits.toPlainString();
    }
    return sign
        + digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + String.format(Locale.ROOT, exponentFormat, exponent);
  }

  /**
   * The kind of a column that the database selects.
   *
   * @param mayBeText false if the catalog says that it is of some other type, such as an enum
   */
  TypeKind kind(ColumnInfo info, boolean mayBeText);

  /** The type of such a column. Its rules, if it is text, were told from the statement. */
  Type type(ColumnInfo info, TypeKind kind, Type.@Nullable Rules rules);

  /** How the driver would describe a value that the JVM has worked out. */
  ColumnInfo describe(Environment env, Type type) throws SQLException;

  /** A value as the database would send it. */
  Object sent(Environment env, Object value, Type type) throws SQLException;

  /** A computed select item once DISTINCT, grouping or a window has put it in a temporary table. */
  Expr buffered(Expr item);

  /** What {@code getString} gives for a number or a truth value; null for the usual text. */
  Function<Object, @Nullable String> printer(Environment env, Type type) throws SQLException;

  /** How the connection's driver prints a timestamp's fraction. */
  FractionPadding fractionPadding(Environment env) throws SQLException;

  /**
   * The label of a select item that has no alias.
   *
   * @param name the name by which an enclosing query would know it; empty if it has none
   * @param selected the database's own label, if the item was sent to it whole
   */
  String label(SqlNode item, SyntaxTree tree, String name, @Nullable String selected);
}
