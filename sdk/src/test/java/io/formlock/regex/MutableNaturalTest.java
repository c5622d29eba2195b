package io.formlock.regex;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MutableNaturalTest {
  private final Random random = new Random(1);

  @Test
  void agreesWithBigIntegerEvenNextToAWholeMultiple() {
    for (int i = 0; i < 30_000; i++) {
      BigInteger count = number(300);
      long factor = number(48).longValueExact();
      BigInteger rest = random.nextBoolean() ? number(300) : count.subtract(number(2)).abs();
      BigInteger sum = count.multiply(BigInteger.valueOf(factor)).add(rest);
      MutableNatural natural = MutableNatural.of(rest);
      natural.addProduct(MutableNatural.of(count), factor);
      assertThat(natural.toBigInteger()).isEqualTo(sum);

      BigInteger limit =
          random.nextBoolean() ? BigInteger.valueOf(MutableNatural.MAX_FACTOR) : number(48);
      BigInteger times = count.signum() == 0 ? limit : sum.divide(count).min(limit);
      assertThat(natural.subtractMultiples(MutableNatural.of(count), limit.longValueExact()))
          .isEqualTo(times.longValueExact());
      assertThat(natural).isEqualTo(MutableNatural.of(sum.subtract(count.multiply(times))));
    }
  }

  /** Random bits, all ones or a single one, since carries go wrong at the extremes. */
  private BigInteger number(int mostBits) {
    int bits = random.nextInt(mostBits + 1);
    BigInteger power = BigInteger.ONE.shiftLeft(bits);
    return switch (random.nextInt(4)) {
      case 0 -> power;
      case 1 -> power.subtract(BigInteger.ONE);
      default -> new BigInteger(bits, random);
    };
  }
}
