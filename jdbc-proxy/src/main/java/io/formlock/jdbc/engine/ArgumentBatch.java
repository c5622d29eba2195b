package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.LargeCounts;
import io.formlock.jdbc.engine.Argument.Setter;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Parameter;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement's batch. Rows wait here, so that each column is encrypted in one go and a
 * bad value is found before anything is sent.
 */
final class ArgumentBatch {
  private final PreparedExecutor owner;
  private final List<List<@Nullable Argument>> waiting = new ArrayList<>();

  /** Whether the real statement's own batch, which it sends only when executed, has rows. */
  private boolean handedOver;

  private @Nullable SQLException failure;

  ArgumentBatch(PreparedExecutor owner) {
    this.owner = owner;
  }

  boolean isHandedOver() {
    return handedOver;
  }

  void add(List<@Nullable Argument> row) throws SQLException {
    boolean canWait = true;
    int count = Binder.parameters(owner.planned().value(), row).size();
    for (int index = 1; index <= count; index++) {
      canWait &= Argument.at(row, index).canWait();
    }
    waiting.add(new ArrayList<>(row));
    if (!canWait) {
      handOver();
    }
  }

  /** Adds the row that the real statement has been given already. */
  void addBound() throws SQLException {
    owner.real().addBatch();
    handedOver = true;
  }

  void clear() {
    waiting.clear();
    handedOver = false;
    failure = null;
  }

  /** Passes the rows on early. A bad value among them still fails the batch as a whole. */
  void handOver() {
    if (waiting.isEmpty() || failure != null || owner.planned().value() instanceof Plan.Computed) {
      return;
    }
    try {
      if (!bindWaiting()) {
        failure = mixed();
      }
    } catch (SQLException e) {
      failure = e;
    }
  }

  long[] execute() throws SQLException {
    try {
      if (failure != null) {
        throw failure;
      }
      owner.refresh();
      Planned<Plan> planned = owner.planned();
      if (planned.value() instanceof Plan.Computed || !bindWaiting()) {
        return oneByOne();
      }
      PreparedStatement real = owner.real();
      return (long[])
          owner.send(
              planned, owner.source(), real, ExecuteMethod.UPDATE, () -> LargeCounts.ofBatch(real));
    } catch (SQLException e) {
      if (!owner.isClosed()) {
        owner.real().clearBatch();
      }
      throw new UpdateCounts().failure(e);
    } finally {
      clear();
    }
  }

  /** Adds the waiting rows to the real batch; false, adding none, if one must be computed. */
  private boolean bindWaiting() throws SQLException {
    if (waiting.isEmpty()) {
      return true;
    }
    Binder binder = new Binder(owner.connection());
    List<Parameter> parameters = Binder.parameters(owner.planned().value(), waiting.get(0));
    List<List<@Nullable Setter>> columns = new ArrayList<>();
    for (int index = 1; index <= parameters.size(); index++) {
      List<Argument> column = new ArrayList<>(waiting.size());
      for (List<@Nullable Argument> row : waiting) {
        column.add(Argument.at(row, index));
      }
      List<@Nullable Setter> setters = binder.setters(parameters.get(index - 1), column);
      if (setters.contains(null)) {
        return false;
      }
      columns.add(setters);
    }
    PreparedStatement real = owner.real();
    for (int row = 0; row < waiting.size(); row++) {
      for (int index = 1; index <= columns.size(); index++) {
        Objects.requireNonNull(columns.get(index - 1).get(row)).set(real, index);
      }
      handedOver = true;
      real.addBatch();
    }
    waiting.clear();
    return true;
  }

  /** Computed rows run singly, and are undone together if one of them fails. */
  private long[] oneByOne() throws SQLException {
    if (handedOver) {
      throw mixed();
    }
    return Transactions.atomically(
        owner.connection(),
        () -> {
          long[] counts = new long[waiting.size()];
          for (int row = 0; row < counts.length; row++) {
            owner.discardResults();
            counts[row] =
                ((Number) owner.execute(ExecuteMethod.LARGE_UPDATE, waiting.get(row))).longValue();
          }
          if (counts.length > 1) {
            owner.loseKeys();
          }
          return counts;
        });
  }

  private static SQLException mixed() {
    return Errors.refused(
        "this batch has streams, arrays or driver objects as well as a value that the driver must"
            + " compute with",
        "Run its rows one at a time.");
  }
}
