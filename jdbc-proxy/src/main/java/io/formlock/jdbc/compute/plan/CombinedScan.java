package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Some scans as one statement, which therefore see one snapshot. Each has its own columns of a
 * UNION ALL, and its rows follow those of the scan before.
 */
public final class CombinedScan {
  /** The column that says whose row it is, by the scan's place in the order. */
  public static final int SCAN = 1;

  private static final int PLACE = 2;

  /** The column of a row's checksum. The scans' own columns follow it. */
  public static final int CHECKSUM = 3;

  public final List<Scan> scans;

  /** Whether its rows have checksums. */
  public final boolean summed;

  private final Split split;
  private final List<String> checksums = new ArrayList<>();

  CombinedScan(Split split, List<Scan> scans, boolean summed) {
    this.split = split;
    this.scans = scans;
    this.summed = summed;
    for (Scan scan : scans) {
      checksums.add(summed ? split.fixed(() -> checksum(scan)).plain() : "0");
    }
  }

  /** An expression for the sum of the checksums, as it is when the database evaluates it. */
  SqlText currentSum() throws SQLException {
    SqlText text = new SqlText(split.analysis).add("0");
    for (Scan scan : scans) {
      text.add(" + (SELECT")
          .add(split.fixed(() -> "COALESCE(SUM(" + checksum(scan) + "), 0)"))
          .add("FROM ")
          .add(scan.asTable(name(scan)))
          .add(")");
    }
    return text;
  }

  private String name(Scan scan) {
    return "formlock_s" + scans.indexOf(scan);
  }

  /** The names of a scan's columns in the statement. */
  public List<String> columns(Scan scan) {
    return scan.columnNames().stream().map(column -> name(scan) + "." + column).toList();
  }

  private String checksum(Scan scan) {
    return split
        .analysis
        .concurrency()
        .checksum(
            scan.steadyColumnNames().stream().map(column -> name(scan) + "." + column).toList());
  }

  /** The statement that gives the scans in this order. */
  public Piece piece(List<Scan> order) throws SQLException {
    List<SqlText> branches = new ArrayList<>();
    boolean sorts = scans.size() > 1 && split.analysis.has(Quirk.REORDERS_UNIONS);
    // Two NULLs in the first two branches would be taken for text.
    if (sorts && scans.size() > 2) {
      branches.add(branch("0, 0, 0", scans).add(" WHERE FALSE"));
    }
    for (Scan scan : order) {
      String place = sorts && scan.isOrdered() ? "ROW_NUMBER() OVER ()" : "0";
      String checksum = checksums.get(scans.indexOf(scan));
      branches.add(branch(order.indexOf(scan) + ", " + place + ", " + checksum, List.of(scan)));
    }
    SqlText text =
        new SqlText(split.analysis)
            .clause("", " UNION ALL ", branches)
            .add(sorts ? " ORDER BY " + SCAN + ", " + PLACE : "")
            .withDefinitions();
    return text.piece();
  }

  private SqlText branch(String leading, List<Scan> read) throws SQLException {
    List<String> items = new ArrayList<>(List.of(leading));
    List<SqlText> tables = new ArrayList<>();
    for (Scan scan : scans) {
      List<String> columns = columns(scan);
      items.addAll(read.contains(scan) ? columns : Collections.nCopies(columns.size(), "NULL"));
      if (read.contains(scan)) {
        tables.add(scan.asTable(name(scan)));
      }
    }
    return new SqlText(split.analysis)
        .add("SELECT " + String.join(", ", items))
        .clause(" FROM ", ", ", tables);
  }
}
