package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** SQL that is put together from the application's own tokens, with the parameters among them. */
final class SqlText {
  private final Analysis analysis;
  private final StringBuilder text = new StringBuilder();
  private final List<Integer> parameters = new ArrayList<>();
  private final SortedSet<Integer> subqueryEnds = new TreeSet<>();
  private final List<SqlNode> nodes = new ArrayList<>();
  private final Map<Integer, Analysis.Replacement> renamed = new HashMap<>();

  SqlText(Analysis analysis) {
    this.analysis = analysis;
  }

  SqlText add(String words) {
    text.append(words);
    return this;
  }

  SqlText add(SqlText other) {
    other.subqueryEnds.forEach(end -> subqueryEnds.add(text.length() + end));
    text.append(other.text);
    parameters.addAll(other.parameters);
    nodes.addAll(other.nodes);
    return this;
  }

  /** Adds a node as it is written, but for its comments and what has been replaced in it. */
  SqlText add(SqlNode node) {
    nodes.add(node);
    return add(analysis.tree.tokens(node));
  }

  /** Has a name spelt otherwise in what is added from now on. */
  void rename(SqlNode name, String spelling) {
    Span span = analysis.tree.span(name);
    renamed.put(span.start(), new Analysis.Replacement(span.end(), spelling));
  }

  SqlText add(SqlParserPos clause) {
    return add(analysis.tokens(clause));
  }

  SqlText add(List<Token> tokens) {
    int last = tokens.get(tokens.size() - 1).end();
    int done = tokens.get(0).start();
    for (Token token : tokens) {
      if (token.start() < done) {
        continue;
      }
      String gap = analysis.tree.sql().substring(done, token.start());
      text.append(gap.isBlank() ? gap : " ");
      Analysis.Replacement replacement =
          renamed.getOrDefault(token.start(), analysis.replacementAt(token.start()));
      if (replacement != null && replacement.end() <= last) {
        text.append(replacement.text());
        parameters.addAll(replacement.parameters());
        done = replacement.end();
      } else {
        if (token.kind() == Token.Kind.PARAMETER) {
          parameters.add(token.parameter());
        }
        text.append(token.kind() == Token.Kind.PARAMETER ? "?" : token.text());
        done = token.end();
        if (analysis.endsInSubquery(tokens.get(0).start(), done)) {
          subqueryEnds.add(text.length());
        }
      }
    }
    return this;
  }

  /** Adds an expression or a query in a form that can stand anywhere. */
  SqlText enclosed(SqlNode node) {
    return node instanceof SqlIdentifier ? add(node) : add("(").add(node).add(")");
  }

  /** Adds a column by the name of its FROM item and its own. */
  SqlText column(Attribute column) throws SQLException {
    Source source = column.source();
    if (column.name().isEmpty()) {
      throw analysis.unsupported("a column that has no name; give it an alias");
    } else if (source != null && !source.name().isEmpty()) {
      add(Literals.name(source.name(), analysis.tree.syntax())).add(".");
    }
    return add(Literals.name(column.name(), analysis.tree.syntax()));
  }

  /** Adds a clause, unless it has no parts. */
  SqlText clause(String keyword, String separator, List<SqlText> parts) {
    for (int i = 0; i < parts.size(); i++) {
      add(i == 0 ? keyword : separator).add(parts.get(i));
    }
    return this;
  }

  /** This query after the definitions of the common table expressions that it uses. */
  SqlText withDefinitions() throws SQLException {
    List<SqlWithItem> items = new ArrayList<>();
    for (SqlNode node : nodes) {
      definitions(node, items);
    }
    items.sort(Comparator.comparingInt(item -> analysis.tree.span(item).end()));
    boolean recursive =
        items.stream()
            .anyMatch(
                item ->
                    Clauses.anywhere(
                        Objects.requireNonNull(analysis.parent(item)),
                        node -> node instanceof SqlWithItem each && each.recursive.booleanValue()));
    List<SqlText> parts = new ArrayList<>();
    for (SqlWithItem item : items) {
      SqlText part = new SqlText(analysis).add(item.name);
      List<SqlText> columns =
          Clauses.orEmpty(item.columnList).stream()
              .map(name -> new SqlText(analysis).add(name))
              .toList();
      parts.add(
          part.clause("(", ", ", columns)
              .add(columns.isEmpty() ? " AS " : ") AS ")
              .enclosed(item.query));
    }
    return new SqlText(analysis)
        .clause(recursive ? "WITH RECURSIVE " : "WITH ", ", ", parts)
        .add(parts.isEmpty() ? "" : " ")
        .add(this);
  }

  private void definitions(SqlNode node, List<SqlWithItem> items) throws SQLException {
    if (Clauses.writes(node)) {
      throw analysis.unsupported("the rows that a write returns");
    }
    for (SqlNode table : TreeIndex.find(node, TableRef.class::isInstance)) {
      Source source = analysis.source(table);
      SqlNode query = source == null ? null : source.query();
      if (query != null
          && analysis.parent(query) instanceof SqlWithItem item
          && !analysis.isWithin(item, node)
          && items.stream().noneMatch(each -> Clauses.same(each, item))) {
        items.add(item);
        definitions(query, items);
      }
    }
  }

  /**
   * This query as it can stand inside another. A recursive definition may have to stand outside.
   */
  SqlText nested() throws SQLException {
    SqlText whole = withDefinitions();
    if (analysis.has(Quirk.LACKS_NESTED_RECURSION) && whole.plain().startsWith("WITH RECURSIVE ")) {
      return this;
    }
    whole.nodes.clear();
    return whole;
  }

  /** This text with a locking clause in each subquery, which an outer one would not reach. */
  SqlText lockingSubqueries(String clause) {
    SqlText locked = new SqlText(analysis).add(this);
    for (int end : new TreeSet<>(subqueryEnds).descendingSet()) {
      locked.text.insert(end, clause);
    }
    locked.subqueryEnds.clear();
    return locked;
  }

  /** The items of FROM anywhere in it, or in the definitions that it uses. */
  List<Source> sources() throws SQLException {
    return withDefinitions().nodes.stream()
        .flatMap(node -> analysis.sourcesBeneath(node).stream())
        .toList();
  }

  /** Whether it is certain to give the same in another statement. */
  boolean isRepeatable() {
    return nodes.stream().allMatch(node -> Volatility.isRepeatable(node, analysis));
  }

  /** Whether a query, other than this one, stands in any of its nodes. */
  boolean hasSubquery(@Nullable SqlNode query) {
    return nodes.stream()
        .anyMatch(
            node ->
                Clauses.anywhere(node, each -> Nodes.isQuery(each) && !Clauses.same(each, query)));
  }

  List<Integer> parameters() {
    return List.copyOf(parameters);
  }

  /** What tells two texts apart: the same words with other parameters are another expression. */
  Object identity() {
    return List.of(text.toString(), List.copyOf(parameters));
  }

  /** The text, which must hold no parameter and no protected literal. */
  String plain() {
    return text.toString();
  }

  Piece piece() {
    return new Piece(text.toString(), List.copyOf(parameters), sql -> sql);
  }
}
