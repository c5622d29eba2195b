package io.formlock.jdbc.compute.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a plan has asked about the execution that it was made for. It serves any other execution
 * that gives the same answers. No answer holds a parameter's value.
 */
final class Assumptions {
  /** Something that can differ between executions. */
  interface Question<T> {
    T in(Circumstances circumstances) throws SQLException;
  }

  private record Assumption(Question<?> question, Object answer) {}

  private final List<Assumption> made = new ArrayList<>();
  private @Nullable Circumstances circumstances;

  Assumptions(Circumstances circumstances) {
    this.circumstances = circumstances;
  }

  <T> T ask(Question<T> question) throws SQLException {
    T answer = question.in(Objects.requireNonNull(circumstances));
    made.add(new Assumption(question, Objects.requireNonNull(answer)));
    return answer;
  }

  boolean isFirstTry() throws SQLException {
    return ask(now -> now.conflicts() == 0);
  }

  /** Lets go of the execution, and with it of its connection and parameters. */
  void seal() {
    circumstances = null;
  }

  /** Asks in the same order, so that an execution is asked nothing that planning would not ask. */
  boolean holdIn(Circumstances other) throws SQLException {
    for (Assumption assumption : made) {
      if (!assumption.question().in(other).equals(assumption.answer())) {
        return false;
      }
    }
    return true;
  }
}
