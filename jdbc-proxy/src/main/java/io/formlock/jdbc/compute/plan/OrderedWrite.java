package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.tree.Assignment;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Update;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE or DELETE whose ORDER BY needs plaintext, said in other words. H2 ignores the clause.
 * On MariaDB it chooses the rows within LIMIT, which a subquery can do by their primary key.
 */
final class OrderedWrite {
  private final Analysis analysis;
  private final SqlNode root;
  private final SqlNodeList order;
  private final @Nullable SqlNode limit;

  OrderedWrite(Analysis analysis) {
    this.analysis = analysis;
    this.root = analysis.tree.root();
    this.order = root instanceof Update update ? update.orderBy : ((Delete) root).orderBy;
    this.limit = root instanceof Update update ? update.limit : ((Delete) root).limit;
  }

  /** Null unless its ORDER BY needs plaintext. */
  @Nullable SqlText restated() throws SQLException {
    if (analysis.isNative(order)) {
      return null;
    }
    List<Token> tokens = analysis.tree.tokens(root);
    int start = 0; // Of the words ORDER BY.
    int end = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      start =
          token.is("ORDER") && token.end() <= analysis.tree.outerSpan(order.get(0)).start()
              ? i
              : start;
      end =
          token.start() < analysis.tree.outerSpan(order.get(order.size() - 1)).end() ? i + 1 : end;
    }
    end += end < tokens.size() && tokens.get(end).is("ASC") ? 1 : 0;
    SqlText text = new SqlText(analysis);
    if (analysis.has(Quirk.IGNORES_ORDER_OF_WRITES) || limit == null) {
      text.add(tokens.subList(0, start));
    } else {
      SqlNode where = Clauses.where(root);
      SqlText filter = new SqlText(analysis).add(" WHERE ");
      if (where == null) {
        text.add(tokens.subList(0, start)).add(filter);
        filter.add("TRUE");
      } else {
        int before = analysis.tree.outerSpan(where).start();
        text.add(tokens.stream().filter(token -> token.end() <= before).toList());
        text.add(" ").enclosed(where).add(" AND ");
        filter.enclosed(where);
      }
      String key = key();
      text.add("(" + key + ") IN (SELECT * FROM (SELECT " + key + " FROM ")
          .add(Clauses.from(root).get(0))
          .add(filter)
          .add(" ")
          .add(tokens.subList(start, end))
          .add(" LIMIT ")
          .add(limit)
          .add(") chosen)");
    }
    if (!analysis.has(Quirk.IGNORES_ORDER_OF_WRITES)) {
      requireAnyOrderWillDo();
    }
    return end == tokens.size() ? text : text.add(" ").add(tokens.subList(end, tokens.size()));
  }

  private Relation table() throws SQLException {
    List<Source> sources = analysis.resolution.sources(root);
    Relation table = sources.size() == 1 ? sources.get(0).relation() : null;
    if (table == null || table.primaryKey().isEmpty()) {
      throw analysis.unsupported("ORDER BY in a write to anything but a table with a primary key");
    }
    return table;
  }

  private String key() throws SQLException {
    return table().primaryKey().stream()
        .map(column -> Literals.name(column, analysis.tree.syntax()))
        .collect(Collectors.joining(", "));
  }

  /** The chosen rows are changed in the database's own order, which must make no difference. */
  private void requireAnyOrderWillDo() throws SQLException {
    List<String> unique = table().keys().stream().flatMap(key -> key.columns().stream()).toList();
    boolean setsKey =
        TreeIndex.find(root, Assignment.class::isInstance).stream()
            .flatMap(assignment -> analysis.tree.tokens(((Assignment) assignment).columns).stream())
            .anyMatch(name -> unique.stream().anyMatch(name.value()::equalsIgnoreCase));
    if (setsKey
        || analysis.mentions("IGNORE", "RETURNING", ":=")
        || Clauses.anywhere(root, Volatility::varies)) {
      throw analysis.unsupported(
          "ORDER BY in a write that sets a key, numbers its rows, or has IGNORE or RETURNING");
    }
  }
}
