package io.formlock.jdbc.dialect.mariadb.collation;

import io.formlock.jdbc.collation.CaseMap;
import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.collation.FoldedOrder;
import io.formlock.jdbc.collation.ServerFact;
import io.formlock.jdbc.collation.TextOrder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Learns a collation from the weights that {@code WEIGHT_STRING} gives. */
public class MariaDbCollations implements CollationSource {
  @Override
  public boolean ignoresCase(String type) {
    return false;
  }

  @Override
  public Collation learn(Collations known, String name, boolean ignoreCase) throws SQLException {
    String collation = name.toLowerCase(Locale.ROOT);
    if (collation.isEmpty()) {
      return known.of("", known.row("SELECT COLLATION(CONCAT(?))", "").get(0));
    }
    if (collation.equals("binary")) {
      TextOrder bytes =
          new FoldedOrder(
              text ->
                  new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1),
              String::compareTo);
      return new Collation(
          collation,
          bytes,
          new ServerFact<>(
              collation,
              CaseMap.class,
              () -> {
                throw TextOrder.unknownRules(collation);
              }));
    }
    if (!collation.matches("\\w+_\\w+")) {
      throw TextOrder.unknownRules(collation);
    }
    String charset = collation.substring(0, collation.indexOf('_'));
    String text = "CONVERT(? USING " + charset + ") COLLATE " + collation;
    String subject = known.connection().getMetaData().getDatabaseProductVersion() + collation;
    TextOrder order =
        new ServerFact<>(subject, TextOrder.class, () -> order(known.connection(), collation, text))
            .get();
    ServerFact<CaseMap> cases =
        known.cases(
            subject, collation, text, Character.MAX_CODE_POINT, garbledByCaseChange(collation));
    // Nothing can be asked later, while the connection is streaming rows.
    cases.get();
    return new Collation(collation, order, cases);
  }

  /** The characters whose case the server cannot change without spoiling the text. */
  protected IntPredicate garbledByCaseChange(String collation) {
    return c -> false;
  }

  /**
   * Asks for a collation's weights.
   *
   * @param text SQL that gives one parameter the collation
   */
  protected TextOrder order(Connection connection, String collation, String text)
      throws SQLException {
    return new WeightOrder(connection, collation, text);
  }
}
