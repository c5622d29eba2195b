package io.formlock.cipher;

import static java.math.BigInteger.valueOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LongPairsTest {
  @Test
  void agreesWithBigIntegerAtEveryWidthAndEdge() {
    Random random = new Random(1);
    for (int i = 0; i < 100_000; i++) {
      long high = draw(random);
      long radix = Math.max(1, draw(random));
      long low = i % 3 == 0 ? radix - 1 : i % 3 == 1 ? 0 : draw(random) % radix;
      BigInteger number = valueOf(high).multiply(valueOf(radix)).add(valueOf(low));
      assertThat(LongPairs.join(high, radix, low)).isEqualTo(number);
      assertThat(LongPairs.split(number, radix)).isEqualTo(new long[] {high, low});
    }
  }

  private static long draw(Random random) {
    long bits = random.nextInt(4) == 0 ? -1 : random.nextLong();
    return bits >>> (random.nextBoolean() ? 1 : 1 + random.nextInt(63));
  }
}
