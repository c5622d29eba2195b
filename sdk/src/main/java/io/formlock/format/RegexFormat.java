package io.formlock.format;

import io.formlock.fte.Fte;
import io.formlock.regex.Language;
import io.formlock.regex.Symbols;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A format whose ciphertexts are the matches of a pattern: the plaintexts' own, or another. */
final class RegexFormat extends Format {
  private final Map<String, Object> given;
  private final Plaintexts input;
  private final Language output;
  private final Fte fte;
  private final Map<String, Object> definition;
  private final Traits traits;

  RegexFormat(
      Map<String, ?> given,
      Plaintexts input,
      Language output,
      Fte fte,
      Map<String, Object> definition,
      String reveals) {
    this.given = new LinkedHashMap<>(given);
    this.input = input;
    this.output = output;
    this.fte = fte;
    this.definition = Collections.unmodifiableMap(definition);
    boolean distinct =
        input.distinctUnderLooseCollation() && RegexTraits.distinctUnderLooseCollation(output);
    traits =
        new Traits(
            input.side(),
            RegexTraits.side(output),
            !fte.scheme().randomized(),
            fte.keepsLength(),
            distinct ? Traits.LooseMatch.SAFE : Traits.LooseMatch.UNSAFE,
            reveals);
  }

  @Override
  public Map<String, Object> definition() {
    return definition;
  }

  /** The definition would not do: its output's length was chosen for the options so far. */
  @Override
  Map<String, Object> options() {
    return given;
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public boolean storesFixedLengthBytes() {
    return output.symbols() == Symbols.BYTES && output.lengths().size() == 1;
  }

  @Override
  public Optional<String> problem(String value) {
    return input.problem(value);
  }

  @Override
  public boolean acceptsStored(String stored) {
    return output.contains(stored);
  }

  @Override
  public String canonical(String value) {
    return input.canonical(value);
  }

  @Override
  public BigInteger domainSize(String value) {
    return fte.domainSize(value);
  }

  @Override
  String sample(Random random) {
    return input.sample(random);
  }

  @Override
  public FormatCipher cipher(byte[] key) {
    return new RegexCipher(this, fte.cipher(key));
  }
}
