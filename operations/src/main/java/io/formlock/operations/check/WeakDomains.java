package io.formlock.operations.check;

import io.formlock.format.Format;
import io.formlock.operations.check.Finding.Topic;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds columns whose values encryption hides poorly. */
final class WeakDomains {
  /** The smallest domain that NIST SP 800-38G's revision allows for FF1. */
  private static final BigInteger SMALLEST = BigInteger.valueOf(1_000_000);

  /** Values that recur this often on average can be told by their frequencies. */
  private static final int REPEATS = 10;

  private static final int FEWEST_TO_COUNT = 100;
  private static final int MADE_UP = 20;

  private WeakDomains() {}

  /** Judges by a sample of the column's plaintext or, if there is none, by the format alone. */
  static Optional<Finding> find(CheckedColumn target, List<String> sample) {
    Format format = target.field().format();
    if (!format.traits().deterministic()) {
      return Optional.empty();
    }
    List<String> values = sample.isEmpty() ? format.samples(MADE_UP, 1) : sample;
    List<BigInteger> sizes = values.stream().map(format::domainSize).sorted().toList();
    BigInteger size = sizes.get(sample.isEmpty() ? sizes.size() - 1 : sizes.size() / 2);
    if (size.compareTo(SMALLEST) < 0) {
      return Optional.of(
          target.warning(
              Topic.WEAK_DOMAIN,
              String.format(
                  Locale.ROOT,
                  "has values that each hide among only about %,d, which anyone who can write to it through the application could try in turn",
                  size),
              "Widen the format or keep fewer characters, or accept the risk."));
    }
    long distinct = sample.stream().distinct().count();
    if (sample.size() >= FEWEST_TO_COUNT && distinct * REPEATS <= sample.size()) {
      return Optional.of(
          target.warning(
              Topic.WEAK_DOMAIN,
              "repeats its values (%s different among %s sampled), and how often each occurs can give it away"
                  .formatted(distinct, sample.size()),
              "Use a randomized field if it is never searched, or accept the risk."));
    }
    return Optional.empty();
  }
}
