package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Work;
import io.formlock.operations.migrate.BatchReader.Batch;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Works on one batch's columns on other threads while the connection's thread deals with the batch
 * before and fetches the batch after, so that the cipher and the database run side by side.
 */
final class Pipeline {
  private Pipeline() {}

  /** The work on one column of a batch. */
  interface Task<T> {
    T apply(Batch batch, int column) throws SQLException;
  }

  /** Takes a batch with the result for each column. */
  interface Sink<T> {
    void accept(Batch batch, List<T> results) throws SQLException;
  }

  /** Runs until the source gives an empty batch. */
  static <T> void run(Work<Batch> source, int columns, Task<T> task, Sink<T> sink)
      throws SQLException {
    Batch batch = source.run();
    List<CompletableFuture<T>> running = start(batch, columns, task);
    while (batch.size() > 0) {
      Batch next = source.run();
      List<T> results = new ArrayList<>();
      for (CompletableFuture<T> result : running) {
        results.add(join(result));
      }
      running = start(next, columns, task);
      sink.accept(batch, results);
      batch = next;
    }
  }

  private static <T> List<CompletableFuture<T>> start(Batch batch, int columns, Task<T> task) {
    List<CompletableFuture<T>> running = new ArrayList<>();
    for (int i = 0; i < columns && batch.size() > 0; i++) {
      int column = i;
      running.add(
          CompletableFuture.supplyAsync(
              () -> {
                try {
                  return task.apply(batch, column);
                } catch (SQLException e) {
                  throw new CompletionException(e);
                }
              }));
    }
    return running;
  }

  private static <T> T join(CompletableFuture<T> result) throws SQLException {
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof SQLException cause) {
        throw cause;
      }
      throw e;
    }
  }
}
