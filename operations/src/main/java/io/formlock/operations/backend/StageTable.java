package io.formlock.operations.backend;

import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.schema.Column;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A temporary table that takes each batch of new values, where they cannot travel as arrays. */
public final class StageTable {
  private static final int MOST_PARAMETERS = 2_000;

  private StageTable() {}

  /** Does {@link RowReplacer#supply} by replacing the table's rows. */
  public static RowReplacer.Supplied fill(
      Sql sql,
      String stage,
      List<Column> columns,
      List<@Nullable String> rows,
      List<List<@Nullable String>> values)
      throws SQLException {
    sql.run("DELETE FROM " + stage);
    String markers = "(" + Sql.markers(columns.size() + 1) + ")";
    int rowsPerInsert = Math.max(1, MOST_PARAMETERS / (columns.size() + 1));
    for (int first = 0; first < rows.size(); first += rowsPerInsert) {
      int count = Math.min(rowsPerInsert, rows.size() - first);
      List<@Nullable Object> bound = new ArrayList<>();
      for (int row = first; row < first + count; row++) {
        bound.add(Long.valueOf(String.valueOf(rows.get(row))));
        for (int i = 0; i < columns.size(); i++) {
          String value = values.get(i).get(row);
          boolean binary = value != null && RowReplacer.isBinary(columns.get(i));
          bound.add(binary ? HexFormat.of().parseHex(value) : value);
        }
      }
      String all = String.join(", ", Collections.nCopies(count, markers));
      sql.run("INSERT INTO " + stage + " VALUES " + all, bound.toArray());
    }
    return new RowReplacer.Supplied(stage, List.of());
  }

  /** The definitions of the columns v0, v1 and so on. */
  public static String valueColumns(List<Column> columns, String textType, String binaryType) {
    StringBuilder definitions = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      definitions.append(", v").append(i).append(' ');
      definitions.append(RowReplacer.isBinary(columns.get(i)) ? binaryType : textType);
    }
    return definitions.toString();
  }
}
