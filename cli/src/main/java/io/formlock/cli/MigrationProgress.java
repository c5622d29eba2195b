package io.formlock.cli;

import io.formlock.operations.migrate.Progress;
import org.jspecify.annotations.Nullable;

/** Shows a migration as one bar for each phase of each table. */
final class MigrationProgress implements Progress, AutoCloseable {
  private final Terminal terminal;
  private String label = "";
  private @Nullable ProgressBar bar;

  MigrationProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void report(Phase phase, String table, long done, long total) {
    String now =
        switch (phase) {
          case CHECKING -> "Checking " + table;
          case WAITING -> "Waiting for running applications";
          case CONVERTING -> "Converting " + table;
          case WRITING -> "Committing";
          case FINISHING -> "Finishing";
        };
    if (!now.equals(label)) {
      close();
      label = now;
      if (phase != Phase.CHECKING) { // A log should show how far an interrupted run got.
        terminal.err().println(TextTable.printable(now) + "...");
      }
      bar = terminal.progress(TextTable.printable(now), total, "rows");
    }
    if (bar != null && total > 0) {
      bar.update(done);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
