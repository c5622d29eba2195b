package io.formlock.jdbc.dialect.h2.collation;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.collation.FoldedOrder;
import io.formlock.jdbc.collation.TextOrder;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** H2 compares as Java does, unless the database has a collator, which is refused. */
public final class H2Collations implements CollationSource {
  public static final String CASELESS_TYPE = "varchar_ignorecase";

  @Override
  public boolean ignoresCase(String type) {
    return type.equalsIgnoreCase(CASELESS_TYPE);
  }

  @Override
  public Collation learn(Collations known, String collation, boolean folded) throws SQLException {
    List<String> setting =
        known.row(
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = ?",
            "COLLATION");
    if (!setting.isEmpty() && !setting.get(0).equals("OFF")) {
      throw TextOrder.unknownRules(setting.get(0));
    }
    String name = folded ? "VARCHAR_IGNORECASE" : "OFF";
    TextOrder order =
        folded ? new FoldedOrder(H2Collations::fold, TextOrder::byCodePoint) : String::compareTo;
    String subject = known.connection().getMetaData().getURL() + Locale.getDefault();
    return new Collation(
        name,
        order,
        known.cases(subject, name, "CAST(? AS VARCHAR)", Character.MAX_CODE_POINT, c -> false));
  }

  /** Folds as {@link String#compareToIgnoreCase}, which H2 calls, compares. */
  private static String fold(String value) {
    StringBuilder folded = new StringBuilder(value.length());
    value
        .codePoints()
        .forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return folded.toString();
  }
}
