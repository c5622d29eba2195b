package io.formlock.jdbc.compute;

import io.formlock.jdbc.compute.eval.Environment;
import io.formlock.jdbc.compute.eval.Type;
import io.formlock.jdbc.lex.Dialect;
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
  private String locking = "";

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

  void run(Execution running, @Nullable Scan streamed, String locking, Body body)
      throws SQLException {
    execution = running;
    if (env().dialect() == Dialect.MYSQL) {
      env().prepare(texts, needsSettings);
    }
    this.locking = locking;
    for (Scan scan : scans) {
      if (!scan.equals(streamed)) {
        scan.load(locking, streamed != null && scan.follows(streamed));
      }
    }
    try (Stream open = stream) {
      if (streamed != null) {
        streamed.stream(open.of(streamed));
      }
      body.run();
    }
  }

  /** The one read that is open. */
  final class Stream implements AutoCloseable {
    private @Nullable Fetch fetch;

    /** Ends the read that is open, and begins one of a scan. */
    Fetch of(Scan scan) throws SQLException {
      close();
      fetch = scan.open(locking, false);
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
