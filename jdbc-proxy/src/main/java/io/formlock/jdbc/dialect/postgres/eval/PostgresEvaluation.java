package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.eval.DateRules;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.eval.ExpressionQuirk;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.NumberRules;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.TypeRules;
import java.sql.SQLException;
import java.util.Set;

/** PostgreSQL's expressions. */
public final class PostgresEvaluation implements Evaluation {
  private static final Set<ExpressionQuirk> QUIRKS =
      Set.of(
          ExpressionQuirk.DATE_PLUS_INTERVAL_IS_TIMESTAMP,
          ExpressionQuirk.CHAR_LOSES_PADDING_AS_TEXT,
          ExpressionQuirk.SEARCH_FOLLOWS_LOOSE_COLLATION,
          ExpressionQuirk.EXTREME_IS_LAST_OF_EQUALS,
          ExpressionQuirk.LABEL_IS_COLUMN_NAME,
          ExpressionQuirk.BYTES_HAVE_OWN_TEXT);

  public static final Evaluation INSTANCE = new PostgresEvaluation();

  private final TypeRules types = new PostgresTypes();
  private final NumberRules numbers = new PostgresNumbers();
  private final DateRules dates = new PostgresDates();
  private final ResultRules results = new PostgresResults();
  private final FunctionTable functions = PostgresFunctions.table();

  private PostgresEvaluation() {}

  @Override
  public TypeRules types() {
    return types;
  }

  @Override
  public NumberRules numbers() {
    return numbers;
  }

  @Override
  public DateRules dates() {
    return dates;
  }

  @Override
  public ResultRules results() {
    return results;
  }

  @Override
  public FunctionTable functions() {
    return functions;
  }

  @Override
  public Set<ExpressionQuirk> quirks() {
    return QUIRKS;
  }

  @Override
  public String settingsQuery() {
    return "SELECT 'server_encoding', pg_catalog.current_setting('server_encoding')"
        + " UNION ALL SELECT 'timezone', pg_catalog.current_setting('timezone')"
        + " UNION ALL SELECT 'today', CURRENT_DATE::text";
  }

  @Override
  public String timeZone(Environment env) throws SQLException {
    return env.setting("timezone");
  }

  @Override
  public boolean groupsByOrdinals(Environment env) {
    return true;
  }

  @Override
  public boolean nullsFirst(Environment env, boolean descending) {
    return descending;
  }

  @Override
  public long mostJoinedBytes(Environment env) {
    return Long.MAX_VALUE;
  }

  @Override
  public String severalRowsState() {
    return "21000";
  }
}
