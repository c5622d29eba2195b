package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.DryRun;
import io.formlock.jdbc.dialect.Inspector;
import java.sql.SQLException;

/** H2 compiles a statement when it is prepared. */
final class H2DryRun implements DryRun {
  private static final String FAULTS =
      "42...|21S02|HY004|07001|90(016|022|052|054|059|068|096|130|136|145|157)";
  private static final String TYPES_NOT_COMPARABLE = "90110";

  @Override
  public void compile(Inspector inspector, String sql, Sender sender) throws SQLException {
    inspector.sql().connection().prepareStatement(sql).close();
  }

  @Override
  public Verdict judge(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    if (state.matches(FAULTS)) {
      return Verdict.FAULT;
    }
    return state.equals(TYPES_NOT_COMPARABLE) ? Verdict.TYPE_FAULT : Verdict.INCONCLUSIVE;
  }

  @Override
  public void recover(Inspector inspector, Sender sender) {}
}
