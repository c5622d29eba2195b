package io.formlock.format;

import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Shape;
import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.math.BigInteger;
import java.util.Random;

/** An IPv4 address in dotted decimal, enciphered as one 32-bit number. */
final class Ipv4Format extends BuiltInFormat {
  private static final int MAX_LENGTH = 15;
  private static final Shape SHAPE = new Shape(BigInteger.ONE.shiftLeft(32), "", "");

  Ipv4Format(FormatOptions options) {
    super("ipv4");
    options.allow("format");
  }

  @Override
  RankedValue rank(String value) {
    checkLength(value, MAX_LENGTH);
    long address = 0;
    int at = 0;
    for (int part = 0; part < 4; part++) {
      int start = at;
      long octet = 0;
      while (at < value.length() && isDigit(value.charAt(at))) {
        octet = octet * 10 + value.charAt(at++) - '0';
      }
      boolean ended = at == value.length();
      if (at == start || octet > 255 || (part == 3 ? !ended : ended || value.charAt(at) != '.')) {
        throw invalid("is not four numbers from 0 to 255 with dots between them");
      }
      if (value.charAt(start) == '0' && at > start + 1) {
        throw invalid("has a leading zero, which some programs read as octal");
      }
      address = (address << 8) | octet;
      at++;
    }
    return new Narrow(SHAPE, address, Ipv4Format::print);
  }

  private static String print(long address) {
    int bits = (int) address;
    return (bits >>> 24)
        + "."
        + ((bits >> 16) & 255)
        + "."
        + ((bits >> 8) & 255)
        + "."
        + (bits & 255);
  }

  @Override
  public Traits traits() {
    Side side = new Side(ValueType.TEXT, MAX_LENGTH, '9', Letters.NONE, false, 0);
    return new Traits(side, side, true, false, LooseMatch.SAFE, "nothing");
  }

  @Override
  String sample(Random random) {
    return print(random.nextInt());
  }
}
