package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** One pass over one statement: the parts that read it, and what they have found so far. */
final class Context {
  /**
   * Nodes visited and columns searched: far more than any real statement takes, and about a second.
   */
  private static final int MAX_STEPS = 50_000_000;

  final SyntaxTree tree;
  final Session session;
  final Semantics semantics;
  final Relations relations;
  final Resolution found;
  final Inputs inputs;
  final Flow flow = new Flow(this);
  final Names names = new Names(this);
  final Expressions expressions = new Expressions(this);
  final Functions functions = new Functions(this);
  final ArrayOperations arrays = new ArrayOperations(this);
  final Equality equality = new Equality(this);
  final TableFunctions tableFunctions = new TableFunctions(this);
  final CommonTables commonTables = new CommonTables(this);
  final Windows windows = new Windows(this);
  final SelectList selectList = new SelectList(this);
  final Ordering ordering = new Ordering(this);
  final Queries queries = new Queries(this);
  final FromClause from = new FromClause(this);
  final Writes writes = new Writes(this);

  private final Set<SqlNode> pinned;
  private final Set<SqlNode> needy = Resolver.identitySet();
  private final List<SqlNode> toPin = new ArrayList<>();
  private final List<Need> excused = new ArrayList<>();
  private boolean splittable = true;
  private int steps;

  /** The pinned inputs and calls are those that must be treated as plaintext. */
  Context(SyntaxTree tree, Session session, Relations relations, Set<SqlNode> pinned) {
    this.tree = tree;
    this.session = session;
    this.semantics = session.dialect().semantics();
    this.relations = relations;
    this.pinned = pinned;
    this.found = new Resolution(tree);
    this.inputs = new Inputs(tree, session.dialect(), pinned);
  }

  boolean has(Behavior behavior) {
    return semantics.has(behavior);
  }

  void need(Need need) {
    if (needy.add(need.node())) {
      found.needs.add(need);
    }
  }

  /** Notes a need that counts only if there are others, and the statement is split anyway. */
  void excuse(Need need) {
    excused.add(need);
  }

  /** Notes syntax that would not survive the splitting of a computed statement. */
  void forbidSplitting() {
    splittable = false;
  }

  void read(List<ProtectedColumn> columns) {
    found.reads.addAll(columns);
  }

  void write(ProtectedColumn column) {
    found.writes.add(column);
  }

  void folded(SqlNode call) {
    found.folds.add(call);
  }

  boolean isPinned(SqlNode node) {
    return pinned.contains(node);
  }

  /** Asks for another pass, in which these calls need plaintext. */
  void pin(List<SqlNode> calls) {
    toPin.addAll(calls);
  }

  /** What this pass took for ciphertext and the next must not. */
  List<SqlNode> conflicts() {
    return Flow.concat(toPin, inputs.conflicts());
  }

  void spend(int cost) throws SQLException {
    steps += cost;
    if (steps > MAX_STEPS) {
      throw Resolver.tooComplex();
    }
  }

  /** Completes the findings of a pass that had no conflicts. */
  Resolution finish() throws SQLException {
    if (!found.needs.isEmpty()) {
      if (!splittable) {
        throw found.refusal();
      }
      excused.forEach(this::need);
    }
    found.inputs.addAll(inputs.treated());
    found.literals.addAll(inputs.literals());
    for (Input input : found.inputs) {
      if (input.treatment() instanceof Input.Encrypt encrypt && encrypt.role() != Role.STORE) {
        read(encrypt.columns());
      }
    }
    return found;
  }
}
