package io.formlock.jdbc.compute.run;

import java.lang.ref.WeakReference;

/** The JVM's heap, of which the application may have left less than the pool counts on. */
final class Heap {
  private static final long MAX = Runtime.getRuntime().maxMemory();

  /** So little that a healthy collector seldom lets it come to this. */
  private static final long RESERVE = Math.min(MAX / 10, 64 << 20);

  private Heap() {}

  /** Whether it is nearly full even after a collection. */
  static boolean isFull() {
    return free() < RESERVE && collect() && free() < RESERVE + RESERVE / 2;
  }

  private static long free() {
    Runtime runtime = Runtime.getRuntime();
    return MAX - runtime.totalMemory() + runtime.freeMemory();
  }

  /** Returns false if the JVM ignores requests to collect. */
  static boolean collect() {
    WeakReference<Object> garbage = new WeakReference<>(new Object());
    System.gc();
    return garbage.refersTo(null);
  }
}
