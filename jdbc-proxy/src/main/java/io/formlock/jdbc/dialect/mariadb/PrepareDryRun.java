package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.DryRun;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.sql.lex.Literals;
import java.sql.SQLException;
import java.util.Set;

/** Uses PREPARE, which unlike EXPLAIN runs no subquery and needs no right to see views. */
public final class PrepareDryRun implements DryRun {
  /** By code, because their states do not tell them from a mask's own faults. */
  private static final Set<Integer> FAULTS =
      Set.of(
          1052, 1054, 1055, 1056, 1064, 1066, 1093, 1111, 1140, 1142, 1143, 1221, 1222, 1235, 1241,
          1247, 1248, 1250, 1253, 1267, 1270, 1271, 1305, 1463, 1582, 3028, 3029, 3065, 3593, 4009,
          4010, 4011, 4012, 4013, 4014, 4015, 4016, 4017, 4018, 4074, 4078, 4079);

  private static final String NAME = "formlock_validation";

  @Override
  public void compile(Inspector inspector, String sql, Sender sender) throws SQLException {
    // A JDBC driver does not look for its escapes inside the string that PREPARE is given.
    String text;
    try {
      text = inspector.sql().connection().nativeSQL(sql);
    } catch (SQLException unknownEscape) {
      text = sql; // The driver would send it unchanged, for the server to reject.
    }
    sender.send("PREPARE " + NAME + " FROM " + Literals.string(text, inspector.session().syntax()));
    sender.send("DEALLOCATE PREPARE " + NAME);
  }

  @Override
  public Verdict judge(SQLException error) {
    return FAULTS.contains(error.getErrorCode()) ? Verdict.FAULT : Verdict.INCONCLUSIVE;
  }

  @Override
  public void recover(Inspector inspector, Sender sender) {}
}
