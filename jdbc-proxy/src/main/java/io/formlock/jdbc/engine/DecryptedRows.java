package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Result.Output;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.jdbc.value.ColumnReader;
import io.formlock.jdbc.value.Supplied;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decrypts a protected column when it is read, and encrypts it when it is updated. */
public final class DecryptedRows {
  private static final ColumnReader[] NONE = {};
  private static final ReadAhead[] NOTHING_AHEAD = {};

  private final ConnectionExecutor connection;
  private final @Nullable StatementExecutor statement;
  private final ResultSet real;
  private final List<Output> outputs;

  /** By column index, which starts at 1; null for a column that is not protected. */
  private final @Nullable ColumnReader[] readers;

  private @Nullable Map<Integer, SeenType> seenTypes;
  private @Nullable ReadAhead[] ahead = NOTHING_AHEAD;

  DecryptedRows(
      ConnectionExecutor connection,
      @Nullable StatementExecutor statement,
      ResultSet real,
      List<Output> outputs) {
    this.connection = connection;
    this.statement = statement;
    this.real = real;
    this.outputs = outputs;
    this.readers = outputs.isEmpty() ? NONE : new ColumnReader[outputs.size() + 1];
    for (int i = 1; i < readers.length; i++) {
      ProtectedColumn column = outputs.get(i - 1).column();
      readers[i] = column == null ? null : connection.codec(column).reader(i);
    }
  }

  /** Rows that the real driver made itself, and that hold no column's values. */
  public static DecryptedRows plain(ConnectionExecutor connection, ResultSet real) {
    return new DecryptedRows(connection, null, real, List.of());
  }

  /** Rows inside a value, such as a ref cursor's, whose query the driver never saw. */
  public static DecryptedRows ofCursor(ConnectionExecutor connection, ResultSet real)
      throws SQLException {
    ResultSetMetaData columns = real.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String table = columns.getTableName(i);
      if (table != null && !table.isEmpty() && connection.planning().leadsToProtected(table)) {
        real.close();
        throw Errors.refused(
            "a cursor opened inside the database reads " + table + ", and would give ciphertext",
            "Run its query as a statement of its own.");
      }
    }
    return plain(connection, real);
  }

  /** The real result set, still encrypted. */
  public ResultSet real() {
    return real;
  }

  /** Null if the statement's plan does not describe these rows. */
  public @Nullable Map<Integer, SeenType> seenTypes() {
    if (seenTypes == null && !outputs.isEmpty()) {
      seenTypes = SeenType.of(outputs);
    }
    return seenTypes;
  }

  public boolean protects(int index) {
    return reader(index) != null;
  }

  private @Nullable ColumnReader reader(int index) {
    return index > 0 && index < readers.length ? readers[index] : null;
  }

  /** The commonest getter needs no conversions. */
  public @Nullable String getString(int index) throws SQLException {
    ColumnReader reader = reader(index);
    if (reader == null) {
      return real.getString(index);
    } else if (!reader.isText() || outputs.get(index - 1).array()) {
      return cell(index, UnaryOperator.identity()).getString();
    }
    String stored = reader.stored(real);
    return stored == null ? null : reader.text(decrypt(index, reader, stored), stored);
  }

  /**
   * Reading the ciphertext also leaves the real result set's wasNull right.
   *
   * @param guard keeps an array from leading to the real connection
   */
  public Cell cell(int index, UnaryOperator<Array> guard) throws SQLException {
    ColumnReader reader = Objects.requireNonNull(readers[index]);
    if (outputs.get(index - 1).array()) {
      Array stored = real.getArray(index);
      return stored == null
          ? reader.cell(null, null)
          : EncryptedArrays.decrypt(connection, reader, stored, guard);
    }
    String stored = reader.stored(real);
    Cell cell = reader.cell(stored == null ? null : decrypt(index, reader, stored), stored);
    return reader.isTimestamp() ? cell.at(connection.timestampZone()) : cell;
  }

  /** The plaintext of a column's value in the current row. */
  private String decrypt(int index, ColumnReader reader, String stored) throws SQLException {
    @Nullable ReadAhead[] columns = ahead; // Another thread may close the statement.
    if (columns.length == 0) {
      columns = new ReadAhead[readers.length];
      ahead = columns;
    }
    ReadAhead column = columns[index];
    if (column == null) {
      column =
          new ReadAhead(reader.codec(), connection.planning().inspector().driver(), real, index);
      columns[index] = column;
    }
    return column.decrypt(stored);
  }

  /** Drops the values that were decrypted ahead, which a cached statement would keep alive. */
  void forgetPlaintext() {
    ahead = NOTHING_AHEAD;
  }

  public void close() throws SQLException {
    forgetPlaintext();
    real.close();
  }

  public void update(int index, Supplied supplied) throws SQLException {
    ColumnCodec codec =
        connection
            .planning()
            .codecsToSend()
            .apply(Objects.requireNonNull(readers[index]).codec().column());
    Object value = connection.values().read(supplied);
    if (value == null) {
      real.updateNull(index);
    } else {
      real.updateObject(index, codec.sent(codec.store(value)).value());
    }
  }

  /** The real driver writes the row with SQL of its own, which the ledger must still allow. */
  public void admitWrite() throws SQLException {
    if (real.getConcurrency() == ResultSet.CONCUR_UPDATABLE) {
      checkTable();
    }
    if (statement != null
        && statement.results() instanceof DatabaseResults results
        && results.planned().value() instanceof Plan.Rewritten) {
      List<ProtectedColumn> columns =
          outputs.stream().map(Output::column).filter(Objects::nonNull).toList();
      results.checkUpdatable();
      if (!results.stillGive(outputs)) {
        throw Errors.retry("the table has changed since these rows were read. Read them again.");
      }
      connection.planning().admit(results.planned(), List.of(), columns);
    }
  }

  /** The query was planned as a read, which a name that the policy misspells does not stop. */
  private void checkTable() throws SQLException {
    ResultSetMetaData columns = real.getMetaData();
    List<Identifier> table = List.of();
    List<String> names = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      ClientDriver.ColumnOrigin origin =
          connection.planning().inspector().driver().origin(columns, i);
      if (table.isEmpty()) {
        table =
            Stream.of(origin.schema(), origin.table())
                .filter(part -> part != null && !part.isEmpty())
                .map(Identifier::exact)
                .toList();
      }
      names.add(origin.column());
    }
    connection.planning().checkWrite(table, names);
  }
}
