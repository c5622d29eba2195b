package io.formlock.jdbc.plan;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.SqlParameter;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Span;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the statements of one string have come to so far. */
final class TemplateBuilder {
  private final LexedSql script;
  private final List<Splice> splices = new ArrayList<>();
  private final Map<Integer, Parameter> parameters = new HashMap<>();
  private final List<Result> results = new ArrayList<>();
  private final Set<ProtectedColumn> reads = new LinkedHashSet<>();
  private final Set<ProtectedColumn> writes = new LinkedHashSet<>();
  private final Map<String, ProtectedColumn> keys = new LinkedHashMap<>();
  private final Set<Effect> effects = EnumSet.noneOf(Effect.class);

  /** The tokens of the statements that were parsed, less the literals that made no difference. */
  private final BitSet significant = new BitSet();

  private final List<SqlParameter> sqlParameters = new ArrayList<>();
  private boolean rewritten;
  private boolean holdsForShape = true;
  private boolean mayCompute;
  private Plan.@Nullable Computed computed;

  TemplateBuilder(LexedSql script) {
    this.script = script;
  }

  /** Starts the next statement. Only one that stands alone can be computed. */
  void begin(Set<Effect> more, boolean alone) {
    effects.addAll(more);
    results.add(Result.PLAIN);
    mayCompute = alone;
  }

  void forbidComputing() {
    mayCompute = false;
  }

  /** Notes that the same tokens with other literals might be judged otherwise. */
  void dependsOnLiterals() {
    holdsForShape = false;
  }

  boolean holdsForShape() {
    return holdsForShape;
  }

  /** Takes a statement that needs plaintext. */
  void compute(Resolution resolution) throws SQLException {
    if (!mayCompute) {
      throw resolution.refusal();
    }
    computed = new Plan.Computed(resolution, List.copyOf(sqlParameters), script.holdsNoValue());
  }

  Plan.@Nullable Computed computed() {
    return computed;
  }

  /** Takes the ledger checks of a statement that the database can answer. */
  void uses(
      List<ProtectedColumn> read,
      List<ProtectedColumn> written,
      Map<String, ProtectedColumn> generated) {
    rewritten = true;
    reads.addAll(read);
    writes.addAll(written);
    keys.putAll(generated);
  }

  /** Notes a parsed statement, and the literals in it that any others could replace. */
  void parsed(Tokens statement, List<Span> interchangeable) {
    int first = script.indexAt(statement.get(0).start());
    significant.set(first, first + statement.size());
    for (Span literal : interchangeable) {
      significant.clear(script.indexAt(literal.start()), script.indexAt(literal.end()));
    }
  }

  void sqlParameters(List<SqlParameter> more) {
    sqlParameters.addAll(more);
  }

  void splice(Splice splice) {
    splices.add(splice);
  }

  void parameter(int index, Parameter parameter) {
    parameters.put(index, parameter);
  }

  void returns(Result result) {
    results.set(results.size() - 1, result);
  }

  Template template() throws SQLException {
    if (!rewritten) {
      return new Template(
          new Plan.Untouched(Set.copyOf(effects), List.copyOf(sqlParameters)), List.of(), Map.of());
    }
    Map<Integer, String> fixed = new HashMap<>();
    for (int i = 0; i < script.tokens().size(); i++) {
      Token token = script.tokens().get(i);
      if (token.kind() == Token.Kind.UNCLEAR) {
        throw Errors.refused(
            "the text reaches an encrypted column and is not clear: " + token.value(),
            "Write that part another way.");
      } else if (significant.get(i) && LexedSql.isLiteral(token)) {
        fixed.put(i, token.text());
      }
    }
    splices.sort(Comparator.comparingInt(Splice::first).thenComparingInt(Splice::end));
    Plan plan =
        new Plan.Rewritten(
            "",
            IntStream.rangeClosed(1, script.parameterCount())
                .mapToObj(i -> parameters.getOrDefault(i, Parameter.PLAIN))
                .toList(),
            List.copyOf(results),
            List.copyOf(reads),
            List.copyOf(writes),
            Collections.unmodifiableMap(keys),
            Set.copyOf(effects),
            List.copyOf(sqlParameters),
            splices.stream().allMatch(Splice.Fixed.class::isInstance));
    return new Template(plan, List.copyOf(splices), fixed);
  }
}
