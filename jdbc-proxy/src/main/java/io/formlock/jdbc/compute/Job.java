package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The scans behind one probe or one result. One of them streams; the others are read first, and
 * whole, because a connection serves one statement at a time. A long branch of a UNION streams in
 * its turn.
 */
final class Job {
  /** What to do once every scan's types are known. */
  interface Body {
    void run() throws SQLException;
  }

  final Split split;
  final List<Scan> scans = new ArrayList<>();

  /** The collations that comparing its values may need. */
  final Set<Type.Rules> texts = new HashSet<>();

  /** Whether it divides, concatenates rows or names months, for which MariaDB has settings. */
  boolean needsSettings;

  final Stream stream = new Stream();
  private @Nullable Execution execution;
  private @Nullable CombinedRead combined;

  Job(Split split) {
    this.split = split;
  }

  Execution execution() {
    return Objects.requireNonNull(execution);
  }

  Budget budget() {
    return execution().budget;
  }

  Environment env() {
    return execution().env;
  }

  /** How many of its scans read tables. */
  long tableScans() {
    return scans.stream().filter(Scan::readsTables).count();
  }

  /** Has one statement do all those scans. */
  CombinedRead combine(boolean summed) {
    combined = new CombinedRead(split, scans.stream().filter(Scan::readsTables).toList(), summed);
    return combined;
  }

  /** The statement that a scan shares with others, if any. */
  @Nullable CombinedRead readOf(Scan scan) {
    return combined != null && combined.covers(scan) ? combined : null;
  }

  List<Piece> pieces() throws SQLException {
    List<Piece> pieces = new ArrayList<>();
    for (Scan scan : scans) {
      if (readOf(scan) == null) {
        pieces.add(scan.piece());
      }
    }
    if (combined != null) {
      pieces.add(combined.piece());
    }
    return pieces;
  }

  void run(Execution running, @Nullable Scan streamed, Body body) throws SQLException {
    execution = running;
    if (split.analysis.has(Quirk.BUSY_WHILE_STREAMING)) {
      env().prepare(texts, needsSettings);
    }
    for (Scan scan : scans) {
      if (!scan.equals(streamed) && readOf(scan) == null) {
        scan.load(streamed != null && scan.follows(streamed));
      }
    }
    try (CombinedRead shared = combined;
        Stream open = stream) {
      if (shared != null) {
        loadTogether(shared, streamed);
      }
      if (streamed != null) {
        streamed.stream(open.of(streamed));
      }
      body.run();
      if (shared != null) {
        shared.finish();
      }
    }
  }

  /** One statement gives its rows in an order that is settled before their number is known. */
  private void loadTogether(CombinedRead shared, @Nullable Scan streamed) throws SQLException {
    List<Scan> held = new ArrayList<>();
    List<Scan> later = new ArrayList<>();
    for (Scan scan : scans) {
      if (scan.equals(streamed)) {
        later.add(0, scan);
      } else if (shared.covers(scan)) {
        boolean large = scan.join == null || budget().largeScans.contains(scans.indexOf(scan));
        (large && later.contains(scan.after) ? later : held).add(scan);
      }
    }
    List<Scan> order = new ArrayList<>(held);
    later.stream().filter(shared::covers).forEach(order::add);
    shared.open(execution(), order);
    for (Scan scan : held) {
      scan.load(scan.join != null && later.contains(scan.after));
      if (scan.streams()) {
        budget().largeScans.add(scans.indexOf(scan));
        throw new Fetch.Overflow();
      }
    }
    later.stream().filter(scan -> !scan.equals(streamed)).forEach(Scan::streamLater);
  }

  /** The one read that is open. */
  static final class Stream implements AutoCloseable {
    private @Nullable Fetch fetch;

    /** Ends the read that is open, and begins one of a scan. */
    Fetch of(Scan scan) throws SQLException {
      close();
      fetch = scan.open(false);
      return fetch;
    }

    @Override
    public void close() throws SQLException {
      Fetch last = fetch;
      fetch = null;
      if (last != null) {
        last.close();
      }
    }
  }
}
