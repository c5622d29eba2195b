package io.formlock.operations.explain;

import io.formlock.Formlock;
import io.formlock.jdbc.compute.plan.ComputePlan;
import io.formlock.jdbc.compute.plan.ComputePlanner;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.compute.plan.PlanPrinter;
import io.formlock.jdbc.compute.plan.Step;
import io.formlock.jdbc.engine.ConnectionCatalog;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Parameter;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Planner;
import io.formlock.jdbc.plan.Result;
import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.resolve.InputRole;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.operations.explain.Explanation.Computed;
import io.formlock.operations.explain.Explanation.Route;
import io.formlock.operations.explain.Explanation.Sent;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers one {@link Explanation} from the driver's own plans. */
final class Explainer {
  private final Planner planner = new Planner();
  private final Catalog catalog;
  private final List<String> operators = new ArrayList<>();
  private final List<Sent> sent = new ArrayList<>();
  private final Map<Integer, String> parameters = new TreeMap<>();
  private final Set<String> decrypted = new LinkedHashSet<>();
  private final Set<Computed> computed = new LinkedHashSet<>();
  private final Set<ProtectedColumn> touched = new LinkedHashSet<>();
  private final Set<String> learns = new LinkedHashSet<>();

  Explainer(Connection connection, Formlock formlock) throws SQLException {
    this.catalog = ConnectionCatalog.of(connection, formlock);
  }

  Explanation explain(String sql) throws SQLException {
    try {
      Plan plan = plan(sql);
      if (plan instanceof Plan.Computed needsPlaintext) {
        return computed(needsPlaintext);
      } else if (plan instanceof Plan.Rewritten rewritten) {
        sent.add(new Sent("The statement, on ciphertext", rewritten.sql()));
        note(rewritten, IntStream.rangeClosed(1, rewritten.parameters().size()).boxed().toList());
        return finish(Route.NATIVE, "The database answers this on ciphertext.");
      }
      sent.add(new Sent("The statement, unchanged", sql));
      learns.add("The whole statement, with its literals and parameters.");
      return finish(Route.UNTOUCHED, "This reaches no protected column, and is sent as it is.");
    } catch (SQLException e) {
      if (!Errors.isOwn(e)) {
        throw e;
      }
      String why = String.valueOf(e.getMessage());
      return new Explanation(
          Route.REFUSED, why, List.of(), List.of(), List.of(), List.of(), List.of());
    }
  }

  private Plan plan(String sql) throws SQLException {
    return catalog.plan(() -> planner.plan(sql, catalog.session(), catalog)).value();
  }

  private Explanation computed(Plan.Computed plan) throws SQLException {
    plan.resolution().parsed().tokens(plan.resolution().root()).stream()
        .filter(token -> token.parameter() > 0)
        .forEach(token -> parameters.put(token.parameter(), "stays in the JVM."));
    List<Step> steps = steps(plan);
    for (Step step : steps) {
      String text = step.piece().sql();
      Plan piece = plan(text);
      if (piece instanceof Plan.Computed refused) {
        throw refused.resolution().refusal();
      } else if (piece instanceof Plan.Rewritten rewritten) {
        text = rewritten.sql();
        note(rewritten, step.piece().parameters());
      } else {
        step.piece().parameters().forEach(parameters::remove);
      }
      sent.add(new Sent(purpose(step.purpose()), step.piece().expand().apply(text)));
      learns.add(disclosure(step.purpose(), steps.size()));
    }
    if (steps.size() == 1 && steps.get(0).purpose() == Step.Purpose.ANSWER) {
      return finish(Route.NATIVE, "The database answers this from what the ciphertext keeps.");
    }
    for (Need need : plan.resolution().needs()) {
      computed.add(new Computed(need.column().toString(), need.construct(), why(need.reason())));
    }
    return finish(Route.COMPUTED, "The driver computes part of this on decrypted values.");
  }

  private List<Step> steps(Plan.Computed plan) throws SQLException {
    ComputePlanner computing = new ComputePlanner(plan.resolution(), catalog.session());
    Piece instead = computing.restated();
    if (instead == null) {
      ComputePlan usual = computing.usualPlan();
      operators.addAll(PlanPrinter.print(usual));
      return usual.steps();
    } else if (!(plan(instead.sql()) instanceof Plan.Computed restated)) {
      return List.of(new Step(Step.Purpose.ANSWER, instead));
    } else {
      return steps(restated).stream()
          .map(step -> new Step(step.purpose(), step.piece().of(instead)))
          .toList();
    }
  }

  /** Takes in a plan whose parameters are the application's at these indexes. */
  private void note(Plan.Rewritten plan, List<Integer> indexes) {
    for (int i = 0; i < indexes.size(); i++) {
      Parameter parameter = plan.parameters().get(i);
      if (parameter instanceof Parameter.Encrypted encrypted) {
        String use = encrypted.role() == InputRole.STORE ? "stored in " : "used with ";
        parameters.put(indexes.get(i), "is encrypted, to be " + use + encrypted.column() + ".");
      } else if (parameter instanceof Parameter.Plain) {
        parameters.remove(indexes.get(i));
      } else {
        parameters.put(
            indexes.get(i), "is replaced: the statement only tests it, so a stand-in is sent.");
      }
    }
    for (Result result : plan.results()) {
      for (Result.Output output : result.outputs()) {
        if (output.column() != null) {
          decrypted.add(output.column().toString());
        }
      }
    }
    touched.addAll(plan.reads());
    touched.addAll(plan.writes());
  }

  private Explanation finish(Route route, String summary) {
    return new Explanation(
        route,
        summary,
        List.copyOf(sent),
        parameters.entrySet().stream()
            .map(each -> "Parameter " + each.getKey() + " " + each.getValue())
            .toList(),
        List.copyOf(decrypted),
        List.copyOf(computed),
        Stream.concat(learns.stream(), touched.stream().map(Explainer::shows)).toList(),
        List.copyOf(operators));
  }

  private static String shows(ProtectedColumn column) {
    return "From any ciphertext of %s: %s%s."
        .formatted(
            column,
            column.format().traits().reveals(),
            column.format().traits().deterministic() ? ", and which values are equal" : "");
  }

  private static String purpose(Step.Purpose purpose) {
    return switch (purpose) {
      case FIND_CIPHERTEXTS -> "Read to find the ciphertexts that satisfy a condition";
      case FIND_KEYS -> "Read to find the keys of the rows that satisfy a condition";
      case LOCK -> "Lock those rows, and see that they still do";
      case READ -> "Read for the driver to decrypt and finish";
      case ANSWER -> "The statement, on ciphertext";
    };
  }

  private static String disclosure(Step.Purpose purpose, int steps) {
    return switch (purpose) {
      case FIND_CIPHERTEXTS -> "Which ciphertexts satisfy the condition, but not the values in it.";
      case FIND_KEYS, LOCK -> "Which rows satisfy the condition, but not the values in it.";
      case READ ->
          "Which rows and columns are read, but not which the driver keeps or in what order.";
      case ANSWER ->
          steps == 1
              ? "The characters that are sought in the part that the ciphertext keeps."
              : "Which rows the statement returns or changes.";
    };
  }

  private static String why(Need.Reason reason) {
    return switch (reason) {
      case ORDER -> "ciphertext does not keep the order of values";
      case OPERATION -> "on ciphertext it would give another result";
      case EQUALITY -> "values that are equal can have different ciphertexts";
      case MIXED -> "it meets a value that is not ciphertext of the same field";
      case VIEW -> "the view's own definition needs plaintext";
    };
  }
}
