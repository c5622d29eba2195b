package io.formlock.jdbc.dialect.mariadb.eval;

import io.formlock.jdbc.eval.DateRules;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.eval.ExpressionQuirk;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.NumberRules;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.TypeRules;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Set;

/** MariaDB's expressions. */
public class MariaDbEvaluation implements Evaluation {
  private static final Set<ExpressionQuirk> QUIRKS =
      Set.of(
          ExpressionQuirk.BOOLEAN_IS_NUMBER,
          ExpressionQuirk.NUMBER_IS_CONDITION,
          ExpressionQuirk.TEXT_IS_NUMBER,
          ExpressionQuirk.TEXT_PREVAILS_IN_CHOICE,
          ExpressionQuirk.TEXT_BESIDE_DATE_KEEPS_TIME,
          ExpressionQuirk.INTEGERS_ARE_64_BITS,
          ExpressionQuirk.DIVISION_BY_ZERO_IS_NULL,
          ExpressionQuirk.FIXED_SCALE,
          ExpressionQuirk.PRECISION_COUNTS_LEADING_ZERO,
          ExpressionQuirk.CHAR_IS_NOT_PADDED,
          ExpressionQuirk.GROUP_CONCAT_JOINS_ARGUMENTS,
          ExpressionQuirk.DATE_PARAMETER_IS_TEXT,
          ExpressionQuirk.TIME_IS_DURATION,
          ExpressionQuirk.UUID_SORTS_FROM_THE_END);

  public static final Evaluation INSTANCE = new MariaDbEvaluation();

  private final TypeRules types = new MariaDbTypes();
  private final NumberRules numbers = new MariaDbNumbers();
  private final DateRules dates = new MariaDbDates();
  private final ResultRules results = new MariaDbResults();
  private final FunctionTable functions = MariaDbFunctions.table();

  protected MariaDbEvaluation() {}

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
    return "SELECT 'div_precision_increment', @@div_precision_increment"
        + " UNION ALL SELECT 'group_concat_max_len', @@group_concat_max_len"
        + " UNION ALL SELECT 'english', @@lc_time_names = 'en_US'";
  }

  @Override
  public String timeZone(Environment env) throws SQLException {
    throw env.unsupported("a time with a zone");
  }

  @Override
  public boolean groupsByOrdinals(Environment env) {
    return true;
  }

  @Override
  public boolean nullsFirst(Environment env, boolean descending) {
    return !descending;
  }

  @Override
  public long mostJoinedBytes(Environment env) throws SQLException {
    return new BigDecimal(env.setting("group_concat_max_len"))
        .min(BigDecimal.valueOf(Long.MAX_VALUE))
        .longValue();
  }

  @Override
  public String severalRowsState() {
    return "21000";
  }
}
