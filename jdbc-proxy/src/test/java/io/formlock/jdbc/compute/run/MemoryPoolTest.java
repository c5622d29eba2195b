package io.formlock.jdbc.compute.run;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.jdbc.compute.run.MemoryPool.Account;
import io.formlock.jdbc.compute.run.MemoryPool.Interruption;
import io.formlock.jdbc.compute.run.MemoryPool.OpenResult;
import java.lang.ref.Reference;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** What happens during a wait is played by the waiting statement's own interruption. */
class MemoryPoolTest {
  private static final long MB = 1 << 20;
  private static final long LIMIT = 64 * MB;
  private static final Interruption NO_WAIT =
      waited -> {
        throw new SQLException("it waited");
      };

  private final AtomicLong now = new AtomicLong();
  private final MemoryPool pool = new MemoryPool(2 * LIMIT, now::get, () -> false);
  private final Interruption timePasses = waited -> now.addAndGet(SECONDS.toNanos(2));

  private Account holding(long bytes) throws Exception {
    Account account = pool.open(LIMIT);
    assertThat(account.take(bytes, NO_WAIT)).isTrue();
    return account;
  }

  private OpenResult result(Object rows) throws Exception {
    Account account = holding(LIMIT);
    OpenResult result = account.keep(rows, LIMIT);
    account.clear();
    return result;
  }

  @Test
  void aLargeStatementWaitsForTheTurnAndASmallOneDoesNot() throws Exception {
    Account first = holding(LIMIT);
    Account second = holding(30 * MB);
    holding(4 * MB).clear();

    assertThatThrownBy(() -> second.take(10 * MB, NO_WAIT)).hasMessage("it waited");
    assertThat(second.take(10 * MB, waited -> first.clear())).isTrue();
    assertThat(pool.used()).isEqualTo(40 * MB);
  }

  @Test
  void aStatementThatIsStoppedLeavesTheQueue() throws Exception {
    Account first = holding(LIMIT);
    assertThatThrownBy(() -> holding(LIMIT)).hasMessage("it waited");
    first.clear();

    holding(LIMIT).clear();
    assertThat(pool.used()).isZero();
  }

  @Test
  void onlyAStatementThatStandsStillLosesTheTurn() throws Exception {
    Account first = holding(LIMIT);
    Interruption firstWorksForTenSeconds =
        waited -> {
          timePasses.check(waited);
          if (waited < SECONDS.toNanos(10)) {
            first.touch();
          }
        };

    assertThat(pool.open(LIMIT).take(LIMIT, firstWorksForTenSeconds)).isTrue();
    assertThat(now.get()).isGreaterThan(SECONDS.toNanos(15));
  }

  @Test
  void waitsForAnotherThreadsResultButNotForEver() throws Exception {
    Object rows = new Object();
    Account other = holding(LIMIT);
    OpenResult open =
        CompletableFuture.supplyAsync(
                () -> other.keep(rows, LIMIT), work -> new Thread(work).start())
            .get();
    other.clear();
    result(rows);

    Account impatient = pool.open(LIMIT);
    assertThat(impatient.take(MB, timePasses)).isFalse();
    assertThat(now.get()).isGreaterThan(SECONDS.toNanos(30));
    impatient.clear();
    assertThat(pool.open(LIMIT).take(MB, waited -> open.close())).isTrue();
    Reference.reachabilityFence(rows);
  }

  @Test
  void soonGivesUpOnItsOwnThreadsResults() throws Exception {
    Object rows = new Object();
    result(rows);
    result(rows);

    assertThat(pool.open(LIMIT).take(MB, timePasses)).isFalse();
    assertThat(now.get()).isLessThan(SECONDS.toNanos(5));
    holding(MemoryPool.CHUNK);
    Reference.reachabilityFence(rows);
  }

  @Test
  void takesBackWhatADroppedResultHeld() throws Exception {
    result(new Object());
    result(new Object());

    assertThat(pool.open(LIMIT).take(LIMIT, waited -> {})).isTrue();
  }

  @Test
  void growsForAStatementWhoseLimitIsRaised() throws Exception {
    assertThat(pool.open(Long.MAX_VALUE).take(4 * LIMIT, NO_WAIT)).isTrue();
  }
}
