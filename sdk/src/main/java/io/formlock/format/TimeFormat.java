package io.formlock.format;

import io.formlock.InvalidValueException;
import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Shape;
import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.LongFunction;

/**
 * The dates, or the timestamps of one precision, in a range. A rank counts ticks from its start.
 */
final class TimeFormat extends BuiltInFormat {
  /** The first whole year that {@code java.sql.Date} also reckons by the Gregorian calendar. */
  private static final String DEFAULT_MIN = "1583-01-01";

  private static final String DEFAULT_MAX = "9999-12-31";

  /** Microseconds, the finest that PostgreSQL and MariaDB store. */
  private static final int MAX_SCALE = 6;

  private final Timeline timeline;
  private final Map<String, Object> given = new LinkedHashMap<>();
  private final long min;
  private final long max;
  private final Shape shape;
  private final LongFunction<String> unrank;

  static TimeFormat date(FormatOptions options) {
    return new TimeFormat("date", options.allow("format", "min", "max"), Timeline.days());
  }

  static TimeFormat timestamp(FormatOptions options) {
    options.allow("format", "min", "max", "scale");
    int scale = options.integer("scale", 0, MAX_SCALE, MAX_SCALE);
    return new TimeFormat("timestamp", options, Timeline.seconds(scale));
  }

  private TimeFormat(String name, FormatOptions options, Timeline timeline) {
    super(name);
    this.timeline = timeline;
    String first = Objects.requireNonNullElse(options.text("min"), DEFAULT_MIN);
    String last = Objects.requireNonNullElse(options.text("max"), DEFAULT_MAX);
    given.putAll(Map.of("min", first, "max", last));
    this.min = bound(options, "min", first);
    // A range that ends on a day includes all of that day.
    this.max = bound(options, "max", last) + (last.contains(":") ? 0 : timeline.ticksPerDay() - 1);
    if (min >= max) {
      throw options.badRange(timeline.print(min), timeline.print(max));
    }
    this.shape = new Shape(BigInteger.valueOf(max - min + 1), timeline.print(min), "");
    this.unrank = rank -> timeline.print(min + rank);
  }

  private long bound(FormatOptions options, String name, String text) {
    long tick = timeline.parse(timeline.canonical(text));
    if (tick == Timeline.INVALID) {
      throw options.error("needs " + timeline.describe() + " for '" + name + "', not " + text);
    }
    return tick;
  }

  @Override
  RankedValue rank(String value) {
    long tick = timeline.parse(value);
    if (tick < min || tick > max) {
      throw outside(tick);
    }
    return new Narrow(shape, tick - min, unrank);
  }

  private InvalidValueException outside(long tick) {
    return invalid(
        tick == Timeline.INVALID
            ? "is not " + timeline.describe()
            : "is not in the range " + timeline.print(min) + " to " + timeline.print(max));
  }

  @Override
  public String canonical(String value) {
    return timeline.canonical(value);
  }

  @Override
  void define(Map<String, Object> definition) {
    definition.put("min", timeline.print(min));
    definition.put("max", timeline.print(max));
    if (timeline.hasTime()) {
      definition.put("scale", timeline.scale());
    }
  }

  /** The bounds as given, so that changing the scale gives what a policy with that scale would. */
  @Override
  Map<String, Object> options() {
    Map<String, Object> options = new LinkedHashMap<>(definition());
    options.putAll(given);
    return options;
  }

  @Override
  public Traits traits() {
    ValueType type = timeline.hasTime() ? ValueType.TIMESTAMP : ValueType.DATE;
    Side side =
        new Side(type, shape.pattern().length(), ':', Letters.NONE, false, timeline.scale());
    return new Traits(side, side, true, true, LooseMatch.SAFE, "nothing");
  }

  @Override
  String sample(Random random) {
    return unrank.apply(Math.floorMod(random.nextLong(), max - min + 1));
  }
}
