package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a file: checks each row's shape, and writes it with its protected cells replaced.
 */
final class CsvPass {
  private static final int BATCH_ROWS = 1024;
  private static final int BATCH_CHARS = 1 << 18;

  private final CsvLayout layout;
  private final List<CsvColumn> columns;
  private final boolean shortRows;
  private final @Nullable AmbiguousEscapeCheck doubts;
  private final SecondTableCheck tables;
  private final OrderedWriter out;
  private final LongAdder values = new LongAdder();
  private @Nullable CsvRow firstRow;
  private long rows;

  /** The columns must be in the file's order. */
  CsvPass(CsvLayout layout, List<CsvColumn> columns, CsvOptions options, OrderedWriter out) {
    this.layout = layout;
    this.columns = columns;
    this.shortRows = options.shortRows();
    this.doubts = options.escapes() == null ? new AmbiguousEscapeCheck(layout, columns) : null;
    this.tables = new SecondTableCheck(layout, columns, options);
    this.out = out;
  }

  CsvJob.Summary copy(CsvReader reader) throws IOException {
    try {
      copyRows(reader);
    } catch (InvalidValueException fault) {
      throw doubts == null ? fault : doubts.explain(fault);
    }
    if (doubts != null) {
      doubts.checkFile();
    }
    return new CsvJob.Summary(rows, values.sum());
  }

  private void copyRows(CsvReader reader) throws IOException {
    List<CsvRow> batch = new ArrayList<>();
    int chars = 0;
    for (CsvRow row = reader.next(); row != null; row = reader.next()) {
      if (row.number() <= layout.headerRow()) {
        out.add(row::text);
        continue;
      }
      if (row.isEndOfCopy() && layout.dialect().escapes() == Escapes.POSTGRESQL) {
        submit(batch);
        batch = List.of();
        copyEnd(row, reader);
        break;
      }
      if (doubts != null) {
        doubts.checkRow(row);
      }
      checkShape(row);
      tables.checkRow(row);
      batch.add(row);
      chars += row.text().length();
      if (batch.size() == BATCH_ROWS || chars >= BATCH_CHARS) {
        submit(batch);
        batch = new ArrayList<>();
        chars = 0;
      }
    }
    submit(batch);
    out.finish();
  }

  private void copyEnd(CsvRow end, CsvReader reader) throws IOException {
    for (CsvRow row = end; row != null; row = reader.next()) {
      if (row.number() > end.number() && !row.text().isBlank()) {
        throw new InvalidValueException(
            row + " follows the line that ends COPY's data; give each table a file of its own");
      }
      out.add(row::text);
    }
  }

  /** A cell too many or too few moves a secret into a column that would be copied in the clear. */
  private void checkShape(CsvRow row) {
    if (!row.wellFormed()) {
      throw new InvalidValueException(
          row + ": text follows a closing quote; a quote within a quoted cell must be doubled");
    }
    if (row.isBlankFrom(0)) {
      return;
    }
    rows++;
    int width = layout.names().size();
    if (row.width() > width && !row.isBlankFrom(width)) {
      throw wrongWidth(
          row, width, "the header", "put quotes around a cell that holds the delimiter");
    }
    if (shortRows) {
      return;
    }
    String hint = "if rows just leave out their empty last cells, give --short-rows";
    if (row.width() < width && row.width() < layout.namedWidth()) {
      throw wrongWidth(row, width, "the header", hint);
    }
    // Rows may all end in a spare delimiter. One alone that does has had its cells pushed along.
    if (firstRow == null) {
      firstRow = row;
    } else if (row.width() != firstRow.width()) {
      throw wrongWidth(row, firstRow.width(), firstRow, hint);
    }
  }

  private static InvalidValueException wrongWidth(
      CsvRow row, int width, Object model, String hint) {
    return new InvalidValueException(
        "%s has %s %s where %s has %s; %s"
            .formatted(row, row.width(), row.width() == 1 ? "cell" : "cells", model, width, hint));
  }

  private void submit(List<CsvRow> batch) throws IOException {
    out.add(() -> convert(batch));
  }

  private String convert(List<CsvRow> batch) {
    List<@Nullable String[]> replacements = new ArrayList<>();
    for (CsvColumn column : columns) {
      replacements.add(column.convert(batch));
    }
    StringBuilder text = new StringBuilder();
    int count = 0;
    for (int at = 0; at < batch.size(); at++) {
      CsvRow row = batch.get(at);
      int copied = 0;
      for (int column = 0; column < columns.size(); column++) {
        String cell = replacements.get(column)[at];
        if (cell != null) {
          int index = columns.get(column).index;
          if (doubts != null) {
            doubts.noteResult(row, index, cell);
          }
          text.append(row.text(), copied, row.start(index));
          text.append(layout.dialect().cell(cell, row.isQuoted(index)));
          copied = row.end(index);
          count++;
        }
      }
      text.append(row.text(), copied, row.text().length());
    }
    values.add(count);
    return text.toString();
  }
}
