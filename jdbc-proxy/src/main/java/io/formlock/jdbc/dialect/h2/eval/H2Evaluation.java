package io.formlock.jdbc.dialect.h2.eval;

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

/** H2's expressions. */
public final class H2Evaluation implements Evaluation {
  private static final Set<ExpressionQuirk> QUIRKS =
      Set.of(
          ExpressionQuirk.NUMBER_IS_CONDITION,
          ExpressionQuirk.TEXT_YIELDS_IN_CHOICE,
          ExpressionQuirk.DOUBLE_WIDENS_TO_DECFLOAT,
          ExpressionQuirk.COUNTS_UTF16_UNITS,
          ExpressionQuirk.CHAR_LOSES_PADDING_IN_CHOICE,
          ExpressionQuirk.PARAMETER_TAKES_OTHERS_TYPE);

  public static final Evaluation INSTANCE = new H2Evaluation();

  private final TypeRules types = new H2Types();
  private final NumberRules numbers = new H2Numbers();
  private final DateRules dates = new H2Dates();
  private final ResultRules results = new H2Results();
  private final FunctionTable functions = H2Functions.table();

  private H2Evaluation() {}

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
    return "SELECT SETTING_NAME, SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS";
  }

  @Override
  public String timeZone(Environment env) throws SQLException {
    return env.setting("time zone");
  }

  @Override
  public boolean groupsByOrdinals(Environment env) throws SQLException {
    return env.setting("mode").matches("PostgreSQL|MySQL|MariaDB");
  }

  @Override
  public boolean nullsFirst(Environment env, boolean descending) throws SQLException {
    return switch (env.setting("default_null_ordering")) {
      case "FIRST" -> true;
      case "LAST" -> false;
      case "HIGH" -> descending;
      default -> !descending;
    };
  }

  @Override
  public long mostJoinedBytes(Environment env) {
    return Long.MAX_VALUE;
  }

  @Override
  public String severalRowsState() {
    return "90053";
  }
}
