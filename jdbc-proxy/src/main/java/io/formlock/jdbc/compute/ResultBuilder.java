package io.formlock.jdbc.compute;

import io.formlock.jdbc.compute.eval.Presentation;
import io.formlock.jdbc.resolve.Attribute;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the JVM's part of a query, and makes the result set that the application reads. */
final class ResultBuilder {
  private static final int BATCH = 512;

  /** A cell that was made by decrypting holds a few more objects than its ciphertext did. */
  private static final int CELL = 48;

  private final Execution execution;
  private final Analysis analysis;
  private final Query query;
  private final List<Presentation> columns = new ArrayList<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private long held;

  ResultBuilder(Execution execution, Analysis analysis, Query query) {
    this.execution = execution;
    this.analysis = analysis;
    this.query = query;
  }

  ResultSet build(Job job) throws SQLException {
    Statement statement = execution.host.statement();
    int most = statement.getMaxRows();
    List<Slot> slots = query.slots();
    job.run(
        execution,
        query.driver(),
        "",
        () -> {
          query.bind();
          List<Attribute> outputs = analysis.resolution.outputs(analysis.tree.root());
          for (int i = 0; i < slots.size(); i++) {
            columns.add(
                new Presentation(
                    execution.env,
                    slots.get(i).type(),
                    Labels.of(outputs.get(i), query.label(i), analysis)));
          }
          query.run(
              () -> {
                @Nullable Object[] row = Slot.save(slots);
                for (int i = 0; i < row.length; i++) {
                  row[i] = columns.get(i).shown(row[i]);
                }
                held += execution.budget.hold(Budget.size(row));
                rows.add(row);
                return rows.size() != most;
              });
        });
    for (int i = 0; i < slots.size(); i++) {
      Leaf sealed = slots.get(i).sealedBy;
      for (int start = 0; sealed != null && start < rows.size(); start += BATCH) {
        decrypt(sealed, i, rows.subList(start, Math.min(rows.size(), start + BATCH)));
      }
    }
    return new MemoryResultSet(execution.host, columns, rows, execution.budget.keep(rows, held));
  }

  private void decrypt(Leaf leaf, int column, List<@Nullable Object[]> batch) throws SQLException {
    execution.budget.check();
    List<@Nullable String> stored = new ArrayList<>(batch.size());
    batch.forEach(row -> stored.add((String) row[column]));
    // A plaintext is about as long as its ciphertext, and must be counted before it is made.
    held +=
        execution.budget.hold(
            stored.stream().mapToLong(text -> text == null ? 0 : CELL + Budget.size(text)).sum());
    List<@Nullable String> plain = leaf.codec().decryptAll(stored);
    for (int i = 0; i < batch.size(); i++) {
      if (stored.get(i) != null) {
        batch.get(i)[column] = leaf.reader().cell(plain.get(i), stored.get(i));
      }
    }
  }
}
