package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.PlaintextConstants;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** One resolved statement or view: what its nodes refer to, and which the database can be given. */
public final class Analysis extends TreeIndex {
  public final SyntaxTree tree;
  private final EvaluatingDialect dialect;

  private final Set<SqlNode> needs = Clauses.identitySet();
  private final Set<SqlNode> carried = Clauses.identitySet();
  private final Set<SqlNode> replaced = Clauses.identitySet();
  private final Set<SqlNode> respelt = Clauses.identitySet();
  private final Map<Integer, Replacement> replacements = new HashMap<>();
  private final IdentityHashMap<SqlNode, String> qualified = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Boolean> nativeNodes = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Boolean> separableNodes = new IdentityHashMap<>();

  private final Map<Integer, Integer> subqueryStarts = new HashMap<>();

  /** Text that stands in place of the tokens from some offset up to {@code end}. */
  record Replacement(int end, String text, List<Integer> parameters) {
    Replacement(int end, String text) {
      this(end, text, List.of());
    }
  }

  Analysis(Resolution resolution, EvaluatingDialect dialect, List<SqlNode> repeated) {
    super(resolution);
    this.dialect = dialect;
    this.tree = resolution.parsed();
    index(resolution.root());
    resolution.needs().forEach(need -> needs.add(need.node()));
    PlaintextConstants constants = resolution.plaintextConstants(new EvaluableNodes(dialect()));
    needs.addAll(constants.compared());
    needs.addAll(repeated);
    carried.addAll(constants.carried());
  }

  /** The constants that repeat a search term in one execution, and so must stay in the JVM. */
  static List<SqlNode> repeatedConstants(
      Resolution resolution, EvaluatingDialect dialect, Circumstances now) throws SQLException {
    return resolution.plaintextConstants(new EvaluableNodes(dialect)).repeated(now::parameter);
  }

  private void index(SqlNode node) {
    if ((node instanceof Select || node instanceof Ordered) && !Clauses.locks(node)) {
      SqlNode around = parent(node);
      if (around != null && !(around instanceof Ordered) && !Clauses.isSetOperation(around)) {
        subqueryStarts.put(tree.span(node).end(), tree.span(node).start());
      }
    }
    for (SqlNode child : SyntaxTree.children(node)) {
      index(child);
    }
    if (node instanceof SqlJoin join && join.getConditionType() == JoinConditionType.ON) {
      qualifyNames(join);
    }
  }

  /** A condition can move from its join to a WHERE, where a bare name may fit several tables. */
  private void qualifyNames(SqlJoin join) {
    for (SqlNode name :
        TreeIndex.own(
            Objects.requireNonNull(join.getCondition()),
            each -> each instanceof SqlIdentifier id && id.isSimple())) {
      Attribute column = resolution.reference(name);
      Source source = column == null ? null : column.source();
      if (source != null && !source.name().isEmpty() && isWithin(source.node(), join)) {
        Span span = tree.span(name);
        qualified.put(name, Literals.name(source.name(), tree.syntax()) + "." + tree.text(name));
        replacements.put(span.start(), new Replacement(span.end(), spelling(name)));
      }
    }
  }

  /** A column's name, as pieces spell it. */
  String spelling(SqlNode name) {
    return qualified.getOrDefault(
        name, tree.tokens(name).stream().map(Token::text).collect(Collectors.joining()));
  }

  /** The session's dialect. A statement is refused if the database's rules cannot be reproduced. */
  public static EvaluatingDialect dialect(Resolution resolution, Session session)
      throws SQLException {
    if (session.dialect() instanceof EvaluatingDialect dialect) {
      return dialect;
    }
    throw resolution.refusal();
  }

  public EvaluatingDialect dialect() {
    return dialect;
  }

  public boolean has(Quirk quirk) {
    return dialect.computing().has(quirk);
  }

  public Concurrency concurrency() {
    return dialect.computing().concurrency();
  }

  /** The items of FROM anywhere in a node. */
  List<Source> sourcesBeneath(SqlNode node) {
    return TreeIndex.find(node, each -> source(each) != null).stream()
        .map(item -> Objects.requireNonNull(source(item)))
        .toList();
  }

  /** The table or view behind each name of one, and behind the names in those views. */
  public List<Relation> relations() {
    return relations(resolution);
  }

  public static List<Relation> relations(Resolution statement) {
    List<Relation> found = new ArrayList<>();
    for (SqlNode node : TreeIndex.find(statement.root(), each -> true)) {
      for (Source source : statement.sources(node)) {
        Optional.ofNullable(source.relation()).ifPresent(found::add);
        Optional.ofNullable(source.view()).map(Analysis::relations).ifPresent(found::addAll);
      }
    }
    return found;
  }

  /**
   * Whether a stretch of the text ends with a whole subquery, which a locking clause can follow.
   */
  boolean endsInSubquery(int start, int end) {
    return subqueryStarts.getOrDefault(end, -1) >= start;
  }

  /** Whether any of these keywords stands anywhere in the statement. */
  boolean mentions(String... words) {
    return tree.tokens(tree.root()).stream()
        .anyMatch(token -> Stream.of(words).anyMatch(token::is));
  }

  /** Whether a node is like {@code upper(email)}, which the database can compare but not return. */
  boolean isFolded(SqlNode node) {
    return resolution.column(node) != null
        && resolution.folds().stream().anyMatch(fold -> isWithin(fold, node));
  }

  boolean isSourceName(String name) {
    return sourcesBeneath(tree.root()).stream()
        .anyMatch(source -> !name.isEmpty() && source.name().equalsIgnoreCase(name));
  }

  /** Whether the planner would find nothing in a node to compute, where it stands. */
  boolean isNative(SqlNode node) {
    return isFreeOf(node, Set.of(), nativeNodes);
  }

  /**
   * Whether a node can also be sent in another statement. It cannot if it selects a constant that
   * is only encrypted because of what the rest of this one does with it.
   */
  boolean isSeparable(SqlNode node) {
    return isFreeOf(node, carried, separableNodes);
  }

  private boolean isFreeOf(SqlNode node, Set<SqlNode> alsoBarred, Map<SqlNode, Boolean> known) {
    Boolean answer = known.get(node);
    if (answer == null) {
      known.put(node, true); // A recursive query reaches itself.
      answer = replaced.contains(node) || (!needs.contains(node) && !alsoBarred.contains(node));
      if (!replaced.contains(node)) {
        for (SqlNode part : parts(node)) {
          answer &= isFreeOf(part, alsoBarred, known);
        }
      }
      known.put(node, answer);
    }
    return answer;
  }

  /** From now on, pieces hold this text instead of the node, which then needs no plaintext. */
  void replace(SqlNode node, String text) {
    replaced.add(node);
    excuse(node, node, text);
  }

  /** The same for text that may have parameters, and that needs no common table expression. */
  void replace(SqlNode node, SqlText text) {
    replace(node, text.plain());
    Span span = tree.span(node);
    replacements.put(span.start(), new Replacement(span.end(), text.plain(), text.parameters()));
  }

  /** The words of a clause that is not a node. */
  List<Token> tokens(SqlParserPos clause) {
    Span span = tree.span(clause);
    return tree.tokens(tree.root()).stream()
        .filter(token -> token.start() >= span.start() && token.end() <= span.end())
        .toList();
  }

  /**
   * From now on, a node needs no plaintext for itself, and pieces hold this text for a part of it.
   */
  void excuse(SqlNode node, SqlNode part, String text) {
    Span span = tree.span(part);
    needs.remove(node);
    respelt.add(part);
    replacements.put(span.start(), new Replacement(span.end(), text));
    nativeNodes.clear();
    separableNodes.clear();
  }

  /** Whether pieces hold other text for a node, with names that are no longer in the tree. */
  boolean isRespelt(SqlNode node) {
    return respelt.contains(node);
  }

  boolean isReplaced(SqlNode node) {
    return replaced.contains(node);
  }

  @Nullable Replacement replacementAt(int offset) {
    return replacements.get(offset);
  }

  /** The refusal of a construct, which names the column that made the statement a computed one. */
  public SQLException unsupported(String construct) {
    return Environment.unsupported(protectedColumn(), construct);
  }

  public String protectedColumn() {
    return resolution.needs().isEmpty()
        ? "a column"
        : resolution.needs().get(0).column().toString();
  }
}
