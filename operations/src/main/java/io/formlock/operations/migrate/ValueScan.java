package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.assistant.Proposal;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.operations.migrate.BatchReader.Batch;
import io.formlock.operations.migrate.Progress.Phase;
import io.formlock.policy.FieldDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads whole columns in constant memory, looking for values that could not be converted. */
public final class ValueScan {
  private static final int MOST_ROWS = 10;
  private static final int MOST_REASONS = 5;
  private static final int MOST_PLACEHOLDERS = 20;

  private final Inspector inspector;
  private final Relation table;
  private final List<Converter> converters;
  private final List<Column> key;
  private final List<Tally> tallies = new ArrayList<>();
  private long done;

  private static final class Tally {
    long count;
    final List<String> rows = new ArrayList<>();
    final Set<String> reasons = new LinkedHashSet<>();
    final Set<String> placeholders = new TreeSet<>();
  }

  ValueScan(Inspector inspector, Formlock formlock, Relation table, List<Converter> converters)
      throws SQLException {
    this.inspector = inspector;
    this.table = table;
    this.converters = converters;
    this.key = showableKey(formlock, new LedgerTable(inspector, table.name().schema()).read());
    converters.forEach(converter -> tallies.add(new Tally()));
  }

  /**
   * The values of one column that a field cannot take, or that would not fit once encrypted.
   *
   * @param inspector of a connection in auto-commit mode
   * @param storedAs the field under which the column is encrypted now, or null for plaintext
   * @param wanted the field that it should be under
   */
  public static Optional<BadValues> of(
      Inspector inspector,
      Formlock formlock,
      Relation table,
      Column column,
      @Nullable FieldDefinition storedAs,
      FieldDefinition wanted,
      Progress progress)
      throws SQLException {
    Converter converter =
        new Converter(
            formlock, inspector.session().dialect(), table.name(), column, storedAs, wanted);
    return new ValueScan(inspector, formlock, table, List.of(converter))
        .run(progress).stream().findFirst();
  }

  /** The first key none of whose columns holds a secret, or could be computed from one. */
  private List<Column> showableKey(Formlock formlock, Ledger ledger) {
    String schema = table.name().schema();
    String name = table.name().name();
    return table.keys().stream()
        .map(each -> each.columns().stream().map(c -> table.column(c).orElseThrow()).toList())
        .filter(
            columns ->
                columns.stream()
                    .noneMatch(
                        column ->
                            column.is(Column.Trait.GENERATED)
                                || formlock
                                    .policy()
                                    .fieldOf(schema, name, column.name())
                                    .isPresent()
                                || ledger.entry(name, column.name()).isPresent()
                                || converters.stream().anyMatch(c -> c.column.equals(column))))
        .findFirst()
        .orElse(List.of());
  }

  @SuppressWarnings("try")
  List<BadValues> run(Progress progress) throws SQLException {
    Session session = inspector.session();
    String from = " FROM " + session.quote(table.name());
    StringJoiner query = new StringJoiner(", ", "SELECT ", from);
    converters.forEach(converter -> query.add(BatchReader.select(session, converter.column)));
    key.forEach(column -> query.add(BatchReader.select(session, column)));
    BatchReader.Extent extent =
        BatchReader.measure(inspector, session.quote(table.name()), converters);
    long total = extent.rows();
    progress.report(Phase.CHECKING, table.name().toString(), 0, total);
    Connection connection = inspector.sql().connection();
    connection.setAutoCommit(false);
    try (Undo transaction = () -> connection.setAutoCommit(true);
        BatchReader rows = new BatchReader(inspector, query.toString(), extent.batchRows())) {
      Pipeline.run(
          rows::next,
          converters.size(),
          this::examine,
          (batch, results) -> {
            done += batch.size();
            progress.report(Phase.CHECKING, table.name().toString(), done, total);
          });
    }
    return findings();
  }

  /** One task at a time has a column's tally, and the pipeline orders them. */
  private Tally examine(Batch batch, int column) {
    Converter converter = converters.get(column);
    Tally tally = tallies.get(column);
    List<@Nullable String> values = batch.columns().get(column);
    if (converter.canConvert(values)) {
      return tally;
    }
    for (int row = 0; row < values.size(); row++) {
      String value = values.get(row);
      Optional<String> problem = converter.problem(value);
      if (value == null || problem.isEmpty()) {
        continue;
      }
      tally.count++;
      if (!key.isEmpty() && tally.rows.size() < MOST_ROWS) {
        tally.rows.add(locate(batch, row));
      }
      if (tally.reasons.size() < MOST_REASONS) {
        tally.reasons.add(problem.get());
      }
      if (tally.placeholders.size() < MOST_PLACEHOLDERS && isPlaceholder(converter, value)) {
        tally.placeholders.add(converter.column.type().padded() ? value.stripTrailing() : value);
      }
    }
    return tally;
  }

  private static boolean isPlaceholder(Converter converter, String value) {
    return converter.encrypts()
        && converter.column.type().isText()
        && Proposal.isPlaceholder(value)
        && !converter.field.format().accepts(value);
  }

  private String locate(Batch batch, int row) {
    StringJoiner place = new StringJoiner(" ");
    for (int i = 0; i < key.size(); i++) {
      place.add(key.get(i).name() + "=" + batch.columns().get(converters.size() + i).get(row));
    }
    return place.toString();
  }

  private List<BadValues> findings() {
    List<BadValues> found = new ArrayList<>();
    for (int i = 0; i < tallies.size(); i++) {
      Tally tally = tallies.get(i);
      Converter converter = converters.get(i);
      if (tally.count > 0) {
        found.add(
            new BadValues(
                table.name() + "." + converter.column.name(),
                converter.field.name(),
                tally.count,
                List.copyOf(tally.rows),
                List.copyOf(tally.reasons),
                List.copyOf(tally.placeholders)));
      }
    }
    return found;
  }
}
