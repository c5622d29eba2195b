package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.DryRun;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Transaction;
import java.sql.SQLException;

/** Uses EXPLAIN, which unlike PREPARE checks privileges too. */
final class PostgresDryRun implements DryRun {
  private static final String FAULTS =
      "42(803|P10|P20|601|501|702|703|704|712|809|P01|P09|P19|P21|P22)|0A000";
  private static final String TYPE_FAULTS = "42(883|804|846|725)";
  private static final String SAVEPOINT = "formlock_validation";

  @Override
  public void compile(Inspector inspector, String sql, Sender sender) throws SQLException {
    String explain = "EXPLAIN (COSTS OFF) " + sql;
    if (!inspector.sql().connection().getAutoCommit()
        || inspector.driver().transaction(false) != Transaction.NONE) {
      explain = "SAVEPOINT " + SAVEPOINT + "; " + explain + "; RELEASE " + SAVEPOINT;
    }
    sender.sendWithParameters(explain);
  }

  @Override
  public Verdict judge(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    if (state.matches(FAULTS)) {
      return Verdict.FAULT;
    }
    return state.matches(TYPE_FAULTS) ? Verdict.TYPE_FAULT : Verdict.INCONCLUSIVE;
  }

  @Override
  public void recover(Inspector inspector, Sender sender) throws SQLException {
    if (inspector.driver().transaction(true) == Transaction.FAILED) {
      sender.send("ROLLBACK TO " + SAVEPOINT + "; RELEASE " + SAVEPOINT);
    }
  }
}
