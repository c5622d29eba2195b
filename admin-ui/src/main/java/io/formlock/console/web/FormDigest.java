package io.formlock.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.cipher.Tweak;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.bouncycastle.jcajce.provider.digest.SHA256;

/** A digest that a form carries, to show that what it acts on is what its page showed. */
public final class FormDigest {
  private FormDigest() {}

  /** The digest of some texts. */
  public static String of(String... texts) {
    byte[] joined =
        Tweak.of(Stream.of(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new));
    return HexFormat.of().formatHex(new SHA256.Digest().digest(joined));
  }
}
