package io.formlock.jdbc.compute.run;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that all computed statements and their open results share.
 *
 * <p>A statement cannot say beforehand how much it will need, so several that grew side by side
 * could each be left waiting for the others. Therefore they share only part of the pool. One that
 * needs more waits for the <em>turn</em>, oldest first, and the one that has the turn can use all
 * the rest, which is enough to finish.
 */
public final class MemoryPool {
  /** Half of this JVM's heap: a quarter for the largest statement, and as much for the others. */
  public static final MemoryPool JVM =
      new MemoryPool(Runtime.getRuntime().maxMemory() / 2, System::nanoTime, Heap::isFull);

  /** The least that a statement takes at a time. Most never need more. */
  static final int CHUNK = 64 * 1024;

  /**
   * A statement that stands still for this long loses the turn. It may be waiting for a row that
   * the next in line has locked, which is a deadlock that the database cannot see.
   */
  private static final long STALL = SECONDS.toNanos(5);

  /** How long the statement that has the turn waits for results to be closed. */
  private static final long PATIENCE = SECONDS.toNanos(30);

  /** How long a dropped result may take to be noticed. */
  private static final long COLLECTION = SECONDS.toNanos(1);

  private static final int POLL_MILLIS = 20;

  private final long capacity;
  private final LongSupplier clock;
  private final BooleanSupplier heapIsFull;
  private final NavigableSet<Account> waiting =
      new TreeSet<>(Comparator.comparingLong(account -> account.number));
  private final Set<OpenResult> results = new HashSet<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private @Nullable Account turn;
  private long total;
  private long accounts;

  /** Ends a wait by throwing, if the statement must stop. */
  interface Interruption {
    void check(long nanosWaited) throws SQLException;
  }

  /** Takes a clock that counts nanoseconds. */
  public MemoryPool(long capacity, LongSupplier clock, BooleanSupplier heapIsFull) {
    this.capacity = capacity;
    this.clock = clock;
    this.heapIsFull = heapIsFull;
  }

  long capacity() {
    return capacity;
  }

  synchronized long used() {
    forgetDropped();
    return total;
  }

  /** Opens the account of a statement that may hold so many bytes. */
  synchronized Account open(long limit) {
    return new Account(
        accounts++, Math.max(capacity / 2, Math.min(limit, Long.MAX_VALUE / 2)) + capacity / 2);
  }

  private void forgetDropped() {
    for (Reference<?> each = dropped.poll(); each != null; each = dropped.poll()) {
      ((OpenResult) each).close();
    }
  }

  /** What one running statement has taken. */
  final class Account {
    private final long number;

    /** The most that the pool may hold while this has the turn. */
    private final long room;

    private long held;
    private boolean gaveUp;
    private volatile long lastActive;

    private Account(long number, long room) {
      this.number = number;
      this.room = room;
    }

    /** Shows that the statement is at work. */
    void touch() {
      lastActive = clock.getAsLong();
    }

    /** Waits for more bytes. Returns false if what others hold leaves no hope of them. */
    boolean take(long bytes, Interruption interruption) throws SQLException, InterruptedException {
      if (held + bytes > CHUNK && heapIsFull.getAsBoolean()) {
        return false;
      }
      long began = clock.getAsLong();
      long turnBegan = began;
      boolean collected = false;
      try {
        while (true) {
          long now = clock.getAsLong();
          boolean collect = false;
          synchronized (MemoryPool.this) {
            lastActive = now;
            if (tryTake(bytes, now)) {
              return true;
            } else if (!equals(turn)) {
              turnBegan = now;
            } else {
              // This thread cannot close a result of its own while it waits here.
              boolean hopeless = held + bytes + heldByThisThread() > room;
              if (gaveUp || (collected && now - turnBegan > (hopeless ? COLLECTION : PATIENCE))) {
                gaveUp = true;
                return false;
              }
              collect = !collected && (hopeless || now - turnBegan > COLLECTION);
            }
            MemoryPool.this.wait(POLL_MILLIS);
          }
          if (collect) {
            // As the JDK does for direct buffers: only a collection finds what was dropped.
            Heap.collect();
            collected = true;
            turnBegan = clock.getAsLong();
          }
          interruption.check(now - began);
        }
      } finally {
        synchronized (MemoryPool.this) {
          waiting.remove(this);
        }
      }
    }

    private boolean tryTake(long bytes, long now) {
      forgetDropped();
      boolean granted = !equals(turn) && fitsBesideOthers(bytes);
      if (!granted) {
        waiting.add(this);
        if (equals(waiting.first()) && (turn == null || now - turn.lastActive > STALL)) {
          turn = this;
        }
        granted = equals(turn) && total + bytes <= room;
      }
      if (granted) {
        held += bytes;
        total += bytes;
      }
      return granted;
    }

    /** The smaller a statement is, the later it has to queue behind large ones. */
    private boolean fitsBesideOthers(long bytes) {
      long shared = total - (turn == null ? 0 : turn.held) + bytes;
      long wanted = held + bytes;
      return wanted <= CHUNK
          ? shared <= capacity + capacity / 8
          : shared <= (wanted <= capacity / 16 ? capacity / 8 * 3 : capacity / 4);
    }

    private long heldByThisThread() {
      return results.stream()
          .filter(result -> result.thread == Thread.currentThread().getId())
          .mapToLong(result -> result.bytes)
          .sum();
    }

    /** Gives back all that it has taken, and the turn. It can then take more. */
    void clear() {
      synchronized (MemoryPool.this) {
        total -= held;
        held = 0;
        turn = equals(turn) ? null : turn;
        MemoryPool.this.notifyAll();
      }
    }

    /** Hands some of what it has taken to a result, until that is closed or unreachable. */
    OpenResult keep(Object result, long bytes) {
      synchronized (MemoryPool.this) {
        OpenResult open = new OpenResult(result, bytes);
        held -= bytes;
        results.add(open);
        return open;
      }
    }
  }

  /** The memory of a result that the application has. */
  final class OpenResult extends PhantomReference<Object> {
    private final long bytes;
    private final long thread = Thread.currentThread().getId();

    private OpenResult(Object result, long bytes) {
      super(result, dropped);
      this.bytes = bytes;
    }

    void close() {
      synchronized (MemoryPool.this) {
        if (results.remove(this)) {
          total -= bytes;
          MemoryPool.this.notifyAll();
        }
      }
    }
  }
}
