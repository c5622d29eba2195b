package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.schema.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the select items of a view whose values can make no difference to a query of it. */
final class UnusedColumns {
  /** With one of these, an item can matter even if nothing names it. */
  private static final Set<String> USES_EVERY_ITEM =
      Tokens.of("DISTINCT DISTINCTROW UNION INTERSECT EXCEPT MINUS BY");

  private static final Set<String> BEFORE_ITEM = Tokens.of("FROM JOIN , (");

  private UnusedColumns() {}

  static List<Tokens> of(Relation view, Tokens definition, Tokens query) {
    List<Tokens> items = definition.slice(1, definition.findOutside(0, Set.of("FROM"))).items();
    if (!definition.is(0, "SELECT")
        || definition.findOutside(0, USES_EVERY_ITEM) < definition.size()
        || items.size() != view.columns().size()
        || !namesItsColumns(query, view)) {
      return List.of();
    }
    List<Tokens> unused = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Tokens item = items.get(i);
      String alias = item.name(item.size() - 1);
      if (mentions(query, view.columns().get(i).name()) == 0
          && mentions(definition, alias) == mentions(item, alias)) {
        unused.add(item);
      }
    }
    return unused;
  }

  /** Whether it only reads, and uses the view by no star, whole row, position or natural join. */
  private static boolean namesItsColumns(Tokens query, Relation view) {
    if (!query.verb().equals("SELECT") || query.has("NATURAL") || query.has("TABLE")) {
      return false;
    }
    Set<String> rows = new HashSet<>(Set.of(view.name().name().toLowerCase(Locale.ROOT)));
    Set<Integer> declarations = new HashSet<>();
    for (int i = 0; i < query.size(); i++) {
      int end = query.afterName(i);
      if ((query.is(i - 1, "FROM") || query.is(i - 1, "JOIN"))
          && query.name(end - 1).equalsIgnoreCase(view.name().name())
          && !query.is(i - 2, "DISTINCT")) {
        int alias = query.skip(end, "AS");
        declarations.add(end - 1);
        if (query.isName(alias) && !query.isAny(alias, TokenScreen.NOT_AN_ALIAS)) {
          rows.add(query.name(alias).toLowerCase(Locale.ROOT));
          declarations.add(query.is(alias + 1, "(") ? -1 : alias);
        }
      }
    }
    for (int i = 0; i < query.size(); i++) {
      String next = query.is(i + 1, ".") ? query.name(i + 2) : "";
      boolean row =
          rows.contains(query.name(i).toLowerCase(Locale.ROOT))
              && !declarations.contains(i)
              && view.columns().stream().noneMatch(column -> column.name().equalsIgnoreCase(next));
      // A join in parentheses can have an alias of its own, which is a row too.
      boolean nestedJoin =
          query.is(i, "(")
              && query.isAny(i - 1, BEFORE_ITEM)
              && !query.is(i + 1, "SELECT")
              && query.inside(i).has("JOIN");
      if (row || nestedJoin || TokenScreen.isStar(query, i)) {
        return false;
      }
    }
    return true;
  }

  private static long mentions(Tokens words, String name) {
    return words.tokens().stream()
        .filter(token -> token.isName() && token.value().equalsIgnoreCase(name))
        .count();
  }
}
