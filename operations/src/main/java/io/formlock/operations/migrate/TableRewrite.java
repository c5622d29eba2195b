package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.migrate.BatchReader.Batch;
import io.formlock.operations.migrate.Progress.Phase;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Converts some columns in all of a table's rows, inside the caller's transaction, a batch at a
 * time. Only the new values and the rows' numbers are ever sent to the server.
 *
 * <p>An update is not safe in general: a ciphertext can equal another row's plaintext and so break
 * a unique key, a table may have no key to update by, and an update can move timestamps. Unless the
 * replacer rules all that out, the rows are copied aside on the server, deleted, and inserted
 * again.
 */
final class TableRewrite {
  private static final AtomicInteger SCRATCH_TABLES = new AtomicInteger();

  private final Inspector inspector;
  private final RowReplacer replacer;
  private final Sql sql;
  private final Session session;
  private final Relation part;
  private final List<Converter> converters;
  private final Progress progress;
  private final String copy;
  private final String stage;
  private int batchRows;
  private long total;
  private long done;

  /** The last row read, where the copy is read a page at a time. */
  private String lastRow = "0";

  /** The rewrite of one of {@link RowReplacer#parts}. */
  TableRewrite(
      Inspector inspector,
      RowReplacer replacer,
      Relation part,
      List<Converter> converters,
      Progress progress)
      throws SQLException {
    this.inspector = inspector;
    this.replacer = replacer;
    this.sql = inspector.sql();
    this.session = inspector.session();
    this.part = part;
    this.converters = converters;
    this.progress = progress;
    int number = SCRATCH_TABLES.incrementAndGet();
    this.copy = replacer.temporary(part.name(), "formlock_rows_" + number);
    this.stage = replacer.temporary(part.name(), "formlock_values_" + number);
  }

  /** Returns the number of rows. */
  long run() throws SQLException {
    String source = replacer.rowsOf(part.name());
    BatchReader.Extent extent = BatchReader.measure(inspector, source, converters);
    batchRows = extent.batchRows();
    if (replacer.canUpdate(part, columns())) {
      total = extent.rows();
      convert(source, values -> update(source, values));
    } else {
      total = replacer.copy(copy, list(column -> session.quote(column.name())), source);
      requireAll(sql.run("DELETE FROM " + source));
      convert(copy, this::insert);
      replacer.discard(copy);
    }
    requireAll(done);
    return total;
  }

  /** Something for each column that has a value of its own. */
  private String list(Function<Column, String> text) {
    return part.columns().stream()
        .filter(column -> !column.is(Column.Trait.GENERATED))
        .map(text)
        .collect(Collectors.joining(", "));
  }

  private String insert(String values) {
    return "INSERT INTO %s (%s)%s SELECT %s FROM %s v JOIN %s r ON r.%s = v.formlock_row"
        .formatted(
            session.quote(part.name()),
            list(column -> session.quote(column.name())),
            replacer.keepIdentity(),
            list(this::newValue),
            values,
            copy,
            replacer.rowNumber());
  }

  private String update(String table, String values) {
    StringJoiner assignments = new StringJoiner(", ");
    columns()
        .forEach(
            column -> assignments.add(session.quote(column.name()) + " = " + newValue(column)));
    return "UPDATE %s r SET %s FROM %s v WHERE r.%s = v.formlock_row"
        .formatted(table, assignments, values, replacer.rowNumber());
  }

  private String newValue(Column column) {
    for (int i = 0; i < converters.size(); i++) {
      if (converters.get(i).column.name().equals(column.name())) {
        return replacer.staged("v.v" + i, column);
      }
    }
    return "r." + session.quote(column.name());
  }

  /** Reads the old values, and writes each batch by a statement over a table of the new ones. */
  private void convert(String source, UnaryOperator<String> statement) throws SQLException {
    progress.report(Phase.CONVERTING, part.name().toString(), 0, total);
    replacer.createStage(stage, columns());
    StringJoiner query = new StringJoiner(", ", "SELECT ", " FROM " + source);
    columns().forEach(column -> query.add(BatchReader.select(session, column)));
    query.add(replacer.rowNumber());
    if (replacer.interleaves()) {
      try (BatchReader rows = new BatchReader(inspector, query.toString(), batchRows)) {
        convert(rows::next, statement);
      }
    } else {
      convert(() -> nextPage(query.toString()), statement);
    }
    replacer.discard(stage);
  }

  private void convert(Work<Batch> source, UnaryOperator<String> statement) throws SQLException {
    Pipeline.run(
        source,
        converters.size(),
        (batch, i) -> converters.get(i).convert(batch.columns().get(i)),
        (batch, values) -> {
          RowReplacer.Supplied supplied =
              replacer.supply(stage, columns(), batch.columns().get(converters.size()), values);
          done += sql.run(statement.apply(supplied.table()), supplied.parameters().toArray());
          progress.report(Phase.CONVERTING, part.name().toString(), done, total);
        });
  }

  private List<Column> columns() {
    return converters.stream().map(converter -> converter.column).toList();
  }

  private Batch nextPage(String query) throws SQLException {
    String page =
        "%1$s WHERE %2$s > %3$s ORDER BY %2$s LIMIT %4$s"
            .formatted(query, replacer.rowNumber(), lastRow, batchRows);
    try (BatchReader rows = new BatchReader(inspector, page, batchRows)) {
      Batch batch = rows.next();
      if (batch.size() > 0) {
        lastRow = String.valueOf(batch.columns().get(converters.size()).get(batch.size() - 1));
      }
      return batch;
    }
  }

  private void requireAll(long count) throws SQLException {
    if (count != total) {
      throw Errors.retry(
          "%s had %s rows at first, but %s were converted, so nothing was changed. Stop whatever else writes to it, and run the migration again."
              .formatted(part.name(), total, count));
    }
  }
}
