package io.formlock.cli;

import io.formlock.FormlockException;
import io.formlock.operations.csv.CsvOptions;
import io.formlock.operations.csv.CsvOptions.Formulas;
import io.formlock.operations.csv.Escapes;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.NameSuggester;
import io.formlock.policy.Policy;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code encrypt} and {@code decrypt} that describe a CSV file. */
final class CsvFlags {
  @Option(
      names = "--csv",
      paramLabel = "FILE",
      description = "The CSV file, or - for standard input.")
  @Nullable Path file;

  @Option(
      names = {"-c", "--column"},
      paramLabel = "NAME[=FIELD]",
      description = "A column, and its field if that has another name; may be repeated.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = {"-t", "--table"},
      paramLabel = "NAME",
      description = "Every column that the policy lists for this table.")
  private @Nullable String table;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "One character, or 'tab'. Default: the header's, among , ; | and tab.")
  private @Nullable String delimiter;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(names = "--no-header", description = "The columns have no names but 1, 2 and so on.")
  private boolean noHeader;

  @Option(
      names = "--header-row",
      paramLabel = "N",
      description = "The header's row, from 1. Default: the one row that names the columns.")
  private int headerRow;

  @Option(
      names = "--escapes",
      paramLabel = "WHOSE",
      description = "postgresql for COPY's text format, mariadb for INTO OUTFILE, none for CSV.")
  private @Nullable Escapes escapes;

  @Option(names = "--short-rows", description = "Rows may leave out their empty last cells.")
  private boolean shortRows;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "How dates are spelled, such as dd/MM/yyyy.")
  private @Nullable String dateFormat;

  @Option(names = "--decimal-comma", description = "Decimals are spelled 12,50.")
  private boolean decimalComma;

  @Option(names = "--decimal-point", description = "A point marks decimals, even in 52.000.")
  private boolean decimalPoint;

  @Option(
      names = "--thousands",
      description = "Numbers are spelled 52,000 or, with --decimal-comma, 52.000.")
  private boolean thousands;

  @Option(
      names = "--formulas",
      paramLabel = "WHAT",
      description = "For a result that a spreadsheet would run: refuse (default), escape or keep.")
  private Formulas formulas = Formulas.REFUSE;

  boolean namesColumns() {
    return table != null || !columns.isEmpty();
  }

  CsvOptions options() {
    if (!encoding.canEncode()) {
      throw new FormlockException("Java can read " + encoding + " but not write it");
    }
    return new CsvOptions(
        encoding,
        delimiter(),
        !noHeader,
        shortRows,
        dateFormat,
        decimalComma,
        formulas,
        headerRow,
        decimalPoint,
        thousands,
        escapes);
  }

  /** The field of each chosen column, by the column's name. */
  Map<String, FieldDefinition> fields(Policy policy) {
    Map<String, FieldDefinition> fields = new LinkedHashMap<>();
    if (table != null) {
      addTable(table, policy, fields);
    }
    for (String column : columns) {
      int split = column.lastIndexOf('=');
      String name = split < 0 ? column : column.substring(0, split);
      add(fields, name, policy.field(column.substring(split + 1)));
    }
    return fields;
  }

  private static void addTable(String table, Policy policy, Map<String, FieldDefinition> fields) {
    int dot = table.indexOf('.');
    String schema = dot < 0 ? null : table.substring(0, dot);
    TreeSet<String> tables = new TreeSet<>();
    for (FieldDefinition field : policy.fields()) {
      for (ColumnName column : field.columns()) {
        tables.add(column.table());
        if (column.matchesTable(schema, table.substring(dot + 1))) {
          add(fields, column.column(), field);
        }
      }
    }
    if (fields.isEmpty()) {
      throw new FormlockException(
          "the policy lists no table '" + table + "'; " + NameSuggester.hint(table, tables));
    }
  }

  private static void add(
      Map<String, FieldDefinition> fields, String column, FieldDefinition field) {
    FieldDefinition other = fields.put(column, field);
    if (other != null && !other.equals(field)) {
      throw new FormlockException(
          "column '%s' is given two fields, %s and %s"
              .formatted(column, other.name(), field.name()));
    }
  }

  private @Nullable Character delimiter() {
    if (delimiter == null) {
      return null;
    }
    if (delimiter.equals("tab") || delimiter.equals("\\t")) {
      return '\t';
    }
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw new FormlockException("--delimiter takes one character other than a quote, or 'tab'");
    }
    return delimiter.charAt(0);
  }
}
