package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.eval.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scans behind one probe or one result. */
public final class ScanGroup {
  final Split split;
  final List<Scan> scans = new ArrayList<>();

  /** The collations that comparing its values may need. */
  final Set<Type.Rules> texts = new HashSet<>();

  /** Whether it divides, concatenates rows or names months, for which MariaDB has settings. */
  boolean needsSettings;

  private @Nullable CombinedScan combined;

  ScanGroup(Split split) {
    this.split = split;
    split.groups.add(this);
  }

  public List<Scan> scans() {
    return Collections.unmodifiableList(scans);
  }

  public Set<Type.Rules> texts() {
    return Collections.unmodifiableSet(texts);
  }

  public boolean needsSettings() {
    return needsSettings;
  }

  /** The statement that does all the scans which read tables; null if each has its own. */
  public @Nullable CombinedScan combined() {
    return combined;
  }

  /** How many of its scans read tables. */
  long tableScans() {
    return scans.stream().filter(Scan::readsTables).count();
  }

  /** Has one statement do all those scans. */
  CombinedScan combine(boolean summed) {
    combined = new CombinedScan(split, scans.stream().filter(Scan::readsTables).toList(), summed);
    return combined;
  }

  List<Piece> pieces() throws SQLException {
    List<Piece> pieces = new ArrayList<>();
    for (Scan scan : scans) {
      if (combined == null || !combined.scans.contains(scan)) {
        pieces.add(scan.piece());
      }
    }
    if (combined != null) {
      pieces.add(combined.piece(combined.scans));
    }
    return pieces;
  }
}
