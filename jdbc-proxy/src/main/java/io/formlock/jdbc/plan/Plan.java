package io.formlock.jdbc.plan;

import io.formlock.jdbc.plan.token.SqlParameter;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How to run one string of SQL. It holds for one session and one generation of the catalog. */
public sealed interface Plan {
  /** What running it can change, even if it fails part of the way. */
  Set<Effect> effects();

  /** Whether a cache may keep this plan under its SQL text: false if that may hold plaintext. */
  boolean cacheable();

  /** The parameters whose values must each be checked before they are sent. */
  List<SqlParameter> sqlParameters();

  /** The statement cannot reach a protected column, and is sent as it is. */
  record Untouched(Set<Effect> effects, List<SqlParameter> sqlParameters) implements Plan {
    @Override
    public boolean cacheable() {
      return true;
    }
  }

  /**
   * The database can answer on ciphertext.
   *
   * @param sql the text to send, its protected literals encrypted
   * @param parameters one for each {@code ?}, in order
   * @param results one for each statement in the string, in order, update counts included
   * @param reads the columns that the ledger must allow to be read before each execution
   * @param writes the columns that it must allow to be written
   * @param keys the protected columns of the table or view written, by their names in it, for
   *     generated keys
   */
  record Rewritten(
      String sql,
      List<Parameter> parameters,
      List<Result> results,
      List<ProtectedColumn> reads,
      List<ProtectedColumn> writes,
      Map<String, ProtectedColumn> keys,
      Set<Effect> effects,
      List<SqlParameter> sqlParameters,
      boolean cacheable)
      implements Plan {}

  /** One statement, part of which needs plaintext. Its text must not be sent. */
  record Computed(Resolution resolution, List<SqlParameter> sqlParameters, boolean cacheable)
      implements Plan {
    @Override
    public Set<Effect> effects() {
      return Set.of();
    }
  }
}
