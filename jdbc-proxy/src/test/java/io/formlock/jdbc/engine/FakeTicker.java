package io.formlock.jdbc.engine;

import io.formlock.jdbc.ledger.Ticker;
import java.time.Duration;

/** A clock that a test moves. Each reading adds a nanosecond, so that events keep their order. */
public final class FakeTicker implements Ticker {
  // Near the end of the range, so that a comparison which ignores overflow fails.
  private long now = Long.MAX_VALUE - Duration.ofMillis(500).toNanos();
  private Duration slept = Duration.ZERO;

  @Override
  public long nanos() {
    return ++now;
  }

  @Override
  public void sleep(Duration time) {
    slept = slept.plus(time);
    now += time.toNanos();
  }

  public void advanceMillis(long millis) {
    now += Duration.ofMillis(millis).toNanos();
  }

  public Duration slept() {
    return slept;
  }
}
