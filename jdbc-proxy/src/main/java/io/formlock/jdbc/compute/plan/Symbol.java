package io.formlock.jdbc.compute.plan;

import java.util.List;
import java.util.stream.Stream;

/** Names one value of the current row. Each execution gives it a place of its own. */
public sealed class Symbol permits ScanColumn {
  Symbol() {}

  static List<Symbol> fresh(int count) {
    return Stream.generate(Symbol::new).limit(count).toList();
  }
}
