package io.formlock.jdbc.collation;

import java.sql.SQLException;

/** Compares text after folding its case: H2's VARCHAR_IGNORECASE and PostgreSQL's citext. */
public record FoldedOrder(Fold fold, TextOrder order) implements TextOrder {
  /** Removes differences of case. */
  public interface Fold {
    String apply(String value) throws SQLException;
  }

  @Override
  public int compare(String a, String b) throws SQLException {
    return order.compare(fold.apply(a), fold.apply(b));
  }

  @Override
  public String key(String value) throws SQLException {
    return fold.apply(value);
  }

  @Override
  public boolean matchesExactly() {
    return false;
  }

  @Override
  public String foldForLike(String value) throws SQLException {
    return fold.apply(value);
  }
}
