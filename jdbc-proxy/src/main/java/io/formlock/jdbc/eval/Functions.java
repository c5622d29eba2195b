package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.lex.Product;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The allow-list of scalar functions. A name counts only in the dialects that build it in. */
final class Functions {
  static final Set<Product> ALL = Set.of(Product.values());
  static final Set<Product> PG = Set.of(Product.POSTGRESQL);
  static final Set<Product> H2 = Set.of(Product.H2);
  static final Set<Product> MY = Set.of(Product.MYSQL);
  static final Set<Product> PG_H2 = Set.of(Product.POSTGRESQL, Product.H2);
  static final Set<Product> PG_MY = Set.of(Product.POSTGRESQL, Product.MYSQL);
  static final Set<Product> H2_MY = Set.of(Product.H2, Product.MYSQL);
  static final int MANY = Integer.MAX_VALUE;

  /** Compiles a call whose number of arguments has been checked. */
  interface Body {
    Expr compile(Call call) throws SQLException;
  }

  private record Definition(int fewest, int most, Body body) {}

  private final Map<Product, Map<String, Definition>> definitions = new EnumMap<>(Product.class);

  Functions() {
    TextFunctions.define(this);
    ByteFunctions.define(this);
    SearchFunctions.define(this);
    RegexFunctions.define(this);
    ChoiceFunctions.define(this);
    NumberFunctions.define(this);
    DateFields.define(this);
    DateArithmetic.define(this);
    DatePatterns.define(this);
  }

  /** Lists a function under each of some names, which spaces separate. */
  void add(Set<Product> dialects, String names, int fewest, int most, Body body) {
    for (Product dialect : dialects) {
      for (String name : names.split(" ", -1)) {
        definitions
            .computeIfAbsent(dialect, d -> new HashMap<>())
            .put(name, new Definition(fewest, most, body));
      }
    }
  }

  @Nullable Body find(Product dialect, String name, int arguments) {
    Definition found = definitions.getOrDefault(dialect, Map.of()).get(name);
    return found == null || arguments < found.fewest || arguments > found.most ? null : found.body;
  }
}
