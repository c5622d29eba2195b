package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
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
  private static final int BATCH_BYTES = 1 << 20;

  /** A cell that was made by decrypting holds a few more objects than its ciphertext did. */
  private static final int CELL = 48;

  private final Execution execution;
  private final Analysis analysis;
  private final Query query;
  private final List<ResultColumn> columns = new ArrayList<>();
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
        query.driver(),
        () -> {
          query.bind();
          query.wantsAtMost(most == 0 ? Long.MAX_VALUE : most);
          List<Attribute> outputs = analysis.resolution.outputs(analysis.tree.root());
          for (int i = 0; i < slots.size(); i++) {
            columns.add(
                new ResultColumn(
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
      for (int start = 0; sealed != null && start < rows.size(); ) {
        start = decrypt(sealed, i, start);
      }
    }
    return new MemoryResultSet(execution.host, columns, rows, execution.budget.keep(rows, held));
  }

  /** Decrypts a batch of a column's values from some row on, and gives the row after them. */
  private int decrypt(Leaf leaf, int column, int start) throws SQLException {
    execution.budget.check();
    List<@Nullable String> stored = new ArrayList<>();
    long bytes = 0;
    for (int i = start; i < rows.size() && stored.size() < BATCH && bytes < BATCH_BYTES; i++) {
      String text = (String) rows.get(i)[column];
      stored.add(text);
      // A plaintext is about as long as its ciphertext, which its cell keeps.
      bytes += text == null ? 0 : CELL + Budget.size(text);
    }
    held += execution.budget.hold(bytes);
    List<@Nullable String> plain = leaf.codec().decryptAll(stored);
    for (int i = 0; i < stored.size(); i++) {
      if (stored.get(i) != null) {
        rows.get(start + i)[column] = leaf.reader().cell(plain.get(i), stored.get(i));
      }
    }
    return start + stored.size();
  }
}
