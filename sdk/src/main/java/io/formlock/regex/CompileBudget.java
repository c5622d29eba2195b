package io.formlock.regex;

/**
 * What compiling one pattern may cost. It counts steps and bytes rather than reading a clock or the
 * heap, so that a pattern accepted on one machine is accepted on all. A step is about one pass of
 * an inner loop.
 */
final class CompileBudget {
  private static final long MAX_STEPS = 100_000_000;
  private static final long MAX_BYTES = 64L << 20;

  private static final String HINT =
      "; lower max-length, or write + with a max-length in place of a long count";

  private final String pattern;
  private long steps;
  private long bytes;

  CompileBudget(String pattern) {
    this.pattern = pattern;
  }

  void spend(long moreSteps) {
    steps += moreSteps;
    if (steps > MAX_STEPS) {
      throw refusal("it would take too long to compile" + HINT);
    }
  }

  void allocate(long moreBytes) {
    bytes += moreBytes;
    if (bytes > MAX_BYTES) {
      throw refusal("its tables would need more than " + (MAX_BYTES >> 20) + " MB" + HINT);
    }
  }

  RegexException refusal(String reason) {
    return new RegexException(pattern, reason);
  }
}
