package io.formlock.generated;

import java.util.List;

/** Makes one random statement over the conformance schema. A seed always gives the same one. */
final class Generator {
  final Dice dice;
  final Flavor dialect;

  /** Whether the statement may need plaintext. */
  final boolean computed;

  final Spelling spelling;
  final Expressions expressions;
  final Computations computations;
  final Queries queries;

  Generator(long seed, Flavor dialect, boolean computed) {
    this.dice = new Dice(seed);
    this.dialect = dialect;
    this.computed = computed;
    this.spelling = new Spelling(dice, dialect);
    this.expressions = new Expressions(this);
    this.computations = new Computations(this);
    this.queries = new Queries(this);
  }

  /** Under MariaDB's default collation, comparing names needs their plaintext. */
  boolean canCompare(Kind kind) {
    return computed || dialect != Flavor.MYSQL || kind != Kind.NAME;
  }

  /** The kind, or now and then another kind of text, whose ciphertext must not be mixed with it. */
  Kind orStray(Kind kind) {
    boolean stray = computed && kind.isText() && dice.oneIn(10);
    return stray ? dice.pick(List.of(Kind.OPEN_TEXT, Kind.NAME, Kind.EMAIL, Kind.SSN)) : kind;
  }

  Generated statement() {
    int depth = dice.below(4);
    if (dice.oneIn(4)) {
      Writes writes = new Writes(this);
      return spelling.write(writes.write(depth), false, writes.table());
    }
    String with = dice.maybe(6, () -> queries.with(depth / 2));
    return switch (dice.below(computed ? 6 : 4)) {
      case 0 -> spelling.write(with + queries.page(depth), true, null);
      case 4 -> spelling.write(with + queries.sorted(depth), true, null);
      case 5 -> spelling.write(with + queries.summary(depth / 2), false, null);
      default -> spelling.write(with + queries.query(null, Scope.NONE, depth).sql(), false, null);
    };
  }
}
