package io.formlock.jdbc.compute;

import io.formlock.jdbc.catalog.Column;
import io.formlock.jdbc.compute.eval.Kind;
import io.formlock.jdbc.compute.eval.Type;
import io.formlock.jdbc.parse.Literal;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The part of a query that the database does: some FROM items, their filters and what is selected.
 */
final class Scan implements Feed {
  /** The FROM items that it covers. */
  final Set<Source> sources = new LinkedHashSet<>();

  /** What follows WHERE. */
  final SqlText tail;

  /** Whether an outer join in the JVM can replace its row by NULLs. */
  boolean nullable;

  /** The scan of a UNION's earlier branch or a join's other side, after which this can stream. */
  @Nullable Scan after;

  /** The join that holds it if it can, since the other side must be held otherwise. */
  @Nullable Join join;

  private final RowWidth width = new RowWidth();
  private final Job job;
  private final Analysis analysis;
  private final List<SqlText> from = new ArrayList<>();
  private final List<SqlText> conjuncts = new ArrayList<>();
  private final Map<Object, Leaf> byText = new HashMap<>();
  private final List<SqlText> selected = new ArrayList<>();
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<@Nullable Object[]> loaded = new ArrayList<>();
  private @Nullable SqlText wholeQuery;
  private boolean streams;
  private @Nullable Fetch unread;

  private boolean locks;

  Scan(Job job, Analysis analysis, List<SqlNode> items, List<SqlNode> conditions) {
    this.job = job;
    this.analysis = analysis;
    this.tail = new SqlText(analysis);
    for (SqlNode item : items) {
      sources.addAll(analysis.sourcesIn(item));
      from.add(new SqlText(analysis).add(item));
    }
    conditions.forEach(condition -> conjuncts.add(new SqlText(analysis).enclosed(condition)));
    job.scans.add(this);
  }

  /** A scan that sends a query as it is. */
  static Scan of(Job job, Analysis analysis, SqlNode query) throws SQLException {
    Scan scan = new Scan(job, analysis, List.of(), List.of());
    scan.wholeQuery = new SqlText(analysis).add(query);
    for (Attribute output : analysis.resolution.outputs(query)) {
      if (output.isUnknown()) {
        throw analysis.unsupported("a * whose columns are not known");
      }
      Type.Rules rules = TextRules.of(output, analysis);
      Leaf leaf =
          scan.add(new Leaf(output.column(), rules, output.protectedColumn() != null), rules);
      // The column of a set operation is only that of its first branch.
      scan.width.add(query instanceof Select ? output.column() : null, leaf.isProtected());
      if (output.expression() instanceof SqlLiteral literal
          && query instanceof Select
          && analysis.tree.literal(literal).type() == Literal.Type.NULL) {
        leaf.knownKind = Kind.NULL;
      }
    }
    return scan;
  }

  private Leaf add(Leaf leaf, Type.@Nullable Rules rules) {
    if (rules != null) {
      job.texts.add(rules);
    }
    leaves.add(leaf);
    return leaf;
  }

  /** Has the database select something, once however often it is asked for. */
  Leaf select(
      SqlText text, @Nullable Column column, Type.@Nullable Rules rules, boolean isProtected) {
    return byText.computeIfAbsent(
        text.identity(),
        unseen -> {
          selected.add(text);
          width.add(column, isProtected);
          return add(new Leaf(column, rules, isProtected), rules);
        });
  }

  void narrow(SqlText condition) {
    conjuncts.add(condition);
  }

  /** Ends it in a locking clause, which stands in place of any that {@link #piece} is given. */
  void lock(SqlText clause) {
    tail.add(clause);
    locks = true;
  }

  boolean locks() {
    return locks;
  }

  List<Leaf> leaves() {
    return leaves;
  }

  Piece piece(String locking) throws SQLException {
    SqlText text = new SqlText(analysis);
    if (wholeQuery != null) {
      text.add(wholeQuery);
    } else {
      text.add(selected.isEmpty() ? "SELECT 1" : "")
          .clause("SELECT ", ", ", selected)
          .clause(" FROM ", ", ", from)
          .clause(" WHERE ", " AND ", conjuncts)
          .add(tail)
          .add(from.isEmpty() || locks ? "" : locking);
    }
    return text.withDefinitions().piece(job.split.markers);
  }

  /** Begins to read it. A trial gives up unless the rows fit in one fetch. */
  Fetch open(String locking, boolean trial) throws SQLException {
    return new Fetch(job.execution(), analysis, piece(locking), leaves, width, trial);
  }

  /** Has it stream: first from a read that is open, and from a new one if it is run again. */
  void stream(Fetch fetch) {
    streams = true;
    unread = fetch;
  }

  boolean streams() {
    return streams;
  }

  boolean follows(Scan earlier) {
    return after != null && (after.equals(earlier) || after.follows(earlier));
  }

  /** Reads every row into memory, unless they are many and it may stream them later. */
  void load(String locking, boolean mayStream) throws SQLException {
    leaves.forEach(Leaf::use);
    long[] held = {0};
    long most = !mayStream ? Long.MAX_VALUE : job.budget().limit() / 32 * (join == null ? 1 : 30);
    try (Fetch fetch = open(locking, mayStream && join == null)) {
      List<Slot> slots = slots();
      streams =
          !fetch.run(
              () -> {
                @Nullable Object[] row = Slot.save(slots);
                held[0] += job.budget().hold(Budget.size(row));
                return loaded.add(row)
                    && held[0] + (join == null ? 0 : join.indexSize(loaded.size())) <= most;
              });
    }
    if (streams) {
      loaded.clear();
      job.budget().release(held[0]);
    }
  }

  @Override
  public List<Slot> slots() {
    List<Slot> slots = new ArrayList<>(leaves);
    leaves.stream().filter(Leaf::isProtected).forEach(leaf -> slots.add(leaf.stored));
    return slots;
  }

  @Override
  public Scan driver() {
    return this;
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    if (streams) {
      Fetch fetch = unread == null ? job.stream.of(this) : unread;
      unread = null;
      return fetch.run(sink);
    }
    List<Slot> slots = slots();
    for (@Nullable Object[] row : loaded) {
      job.budget().step();
      Slot.restore(slots, row, 0);
      if (!sink.accept()) {
        return false;
      }
    }
    return true;
  }
}
