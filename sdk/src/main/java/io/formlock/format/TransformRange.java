package io.formlock.format;

import io.formlock.InvalidValueException;
import io.formlock.regex.Ranking;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A built-in range of numbers, times or addresses as the input of a transformation. */
final class TransformRange implements Plaintexts, Ranking {
  private final BuiltInFormat format;

  /** Any one value: all share its shape, and so its way of unranking. */
  private final RankedValue model;

  TransformRange(BuiltInFormat format) {
    this.format = format;
    model = format.rank(format.sample(new Random(0)));
  }

  @Override
  public Ranking ranking() {
    return this;
  }

  @Override
  public BigInteger size() {
    return model.shape().size();
  }

  @Override
  public @Nullable BigInteger rank(String value) {
    try {
      RankedValue ranked = format.rank(value);
      return ranked instanceof RankedValue.Narrow narrow
          ? BigInteger.valueOf(narrow.rank())
          : ((RankedValue.Wide) ranked).rank();
    } catch (InvalidValueException outside) {
      return null;
    }
  }

  @Override
  public @Nullable String unrank(BigInteger rank) {
    if (rank.compareTo(size()) >= 0) {
      return null;
    }
    return model instanceof RankedValue.Narrow narrow
        ? narrow.unrank().apply(rank.longValueExact())
        : ((RankedValue.Wide) model).unrank().apply(rank);
  }

  @Override
  public Map<String, Object> definition() {
    return format.definition();
  }

  @Override
  public Traits.Side side() {
    return format.traits().plain();
  }

  @Override
  public boolean distinctUnderLooseCollation() {
    return true;
  }

  @Override
  public Optional<String> problem(String value) {
    return format.problem(value);
  }

  @Override
  public String sample(Random random) {
    return format.sample(random);
  }

  @Override
  public String canonical(String value) {
    return format.canonical(value);
  }
}
