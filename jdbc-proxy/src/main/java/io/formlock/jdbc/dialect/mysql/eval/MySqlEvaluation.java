package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.dialect.mariadb.eval.MariaDbEvaluation;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.eval.ExpressionQuirk;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.NumberRules;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.TypeRules;
import java.util.EnumSet;
import java.util.Set;

/** MySQL's expressions, where they differ from MariaDB's. */
public final class MySqlEvaluation extends MariaDbEvaluation {

  public static final Evaluation INSTANCE = new MySqlEvaluation();

  private final TypeRules types = new MySqlTypes();
  private final MySqlNumbers numbers = new MySqlNumbers();
  private final ResultRules results = new MySqlResults();
  private final FunctionTable functions = MySqlFunctions.table(numbers);

  private final Set<ExpressionQuirk> quirks = EnumSet.copyOf(super.quirks());

  private MySqlEvaluation() {
    quirks.add(ExpressionQuirk.BRANCH_KEEPS_SCALE);
    quirks.add(ExpressionQuirk.COMPARES_HIDDEN_DIGITS);
    quirks.add(ExpressionQuirk.GREATEST_IS_LAST_OF_EQUALS);
  }

  @Override
  public Set<ExpressionQuirk> quirks() {
    return quirks;
  }

  @Override
  public TypeRules types() {
    return types;
  }

  @Override
  public NumberRules numbers() {
    return numbers;
  }

  @Override
  public ResultRules results() {
    return results;
  }

  @Override
  public FunctionTable functions() {
    return functions;
  }
}
