package io.formlock.jdbc.ledger;

import java.time.Duration;

/** The clock by which leases end and migrations wait. */
public interface Ticker {
  Ticker SYSTEM =
      new Ticker() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
          Thread.sleep(time.toMillis());
        }
      };

  /** As {@link System#nanoTime}: only differences mean anything. */
  long nanos();

  void sleep(Duration time) throws InterruptedException;
}
