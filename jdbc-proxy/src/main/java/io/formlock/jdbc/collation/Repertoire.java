package io.formlock.jdbc.collation;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fixed sets of characters that a server is asked about. */
public final class Repertoire {
  private Repertoire() {}

  /** The code points of hexadecimal ranges such as {@code 41-5A 20AC}, without surrogates. */
  public static IntStream of(String ranges) {
    return Stream.of(ranges.split(" ", -1))
        .map(range -> range.split("-", -1))
        .flatMapToInt(
            ends ->
                IntStream.rangeClosed(
                    Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16)))
        .filter(c -> c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE);
  }

  /** Every block that has letter case. */
  static IntStream cased() {
    return of(
        "21-2DFF A640-ABBF FB00-FB17 FF21-FF5A 10400-105BF 10C80-10D8F 118A0-118DF"
            + " 16E40-16EDF 1E900-1E94F");
  }
}
