package io.formlock.console.studio;

import static java.util.Objects.requireNonNull;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.console.web.Words;
import io.formlock.format.Format;
import io.formlock.fte.Sizes;
import io.formlock.keys.Keyring;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Encrypts test values under throwaway keys, and finds out which of their characters are kept. */
final class SampleEncryptor {
  /** A digit that is enciphered stays the same under all of these once in 10^12 tries. */
  private static final int KEYS = 12;

  private static final int LONGEST_VALUE = 1000;
  private static final List<byte[]> THROWAWAY =
      Stream.generate(() -> Keyring.generate().exportRawFieldKey(1, "studio")).limit(KEYS).toList();

  private final List<FieldCipher> ciphers;

  /** A stretch of characters that are all kept or all enciphered. */
  public record Run(String text, boolean kept) {}

  /**
   * A value and its ciphertext.
   *
   * @param remark how many values it hides among or, if there is no ciphertext, why not
   */
  public record Trial(List<Run> plain, List<Run> stored, String remark) {}

  SampleEncryptor(Format format, List<String> pass) {
    ciphers = THROWAWAY.stream().map(key -> FieldCipher.of(key, format).passing(pass)).toList();
  }

  Trial encrypt(String typed) {
    FieldCipher cipher = ciphers.get(0);
    if (typed.length() > LONGEST_VALUE) {
      return refused(StringUtils.truncate(typed, 40), "the studio tries at most 1,000 characters");
    } else if (cipher.passes(typed)) {
      List<Run> whole = List.of(new Run(typed, true));
      return new Trial(whole, whole, "placeholder");
    }
    String value = cipher.format().canonical(typed);
    try {
      String stored = requireNonNull(cipher.encrypt(value));
      BitSet kept = kept(value);
      return new Trial(
          runs(value, kept), runs(stored, kept), Sizes.describe(cipher.format().domainSize(value)));
    } catch (InvalidValueException e) {
      return refused(typed, String.valueOf(e.getMessage()));
    }
  }

  private static Trial refused(String value, String reason) {
    return new Trial(List.of(new Run(value, false)), List.of(), Words.sentence(reason));
  }

  /** Observed rather than derived, so that it shows what any format really does. */
  private BitSet kept(String value) {
    int[] plain = value.codePoints().toArray();
    BitSet kept = new BitSet();
    kept.set(0, plain.length);
    for (int k = 0; k < KEYS && !kept.isEmpty(); k++) {
      int[] stored = requireNonNull(ciphers.get(k).encrypt(value)).codePoints().toArray();
      for (int i = 0; i < plain.length; i++) {
        if (stored.length != plain.length || stored[i] != plain[i]) {
          kept.clear(i);
        }
      }
    }
    return kept;
  }

  private static List<Run> runs(String text, BitSet kept) {
    int[] characters = text.codePoints().toArray();
    List<Run> runs = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= characters.length; i++) {
      if (i == characters.length || kept.get(i) != kept.get(start)) {
        runs.add(new Run(new String(characters, start, i - start), kept.get(start)));
        start = i;
      }
    }
    return runs;
  }
}
