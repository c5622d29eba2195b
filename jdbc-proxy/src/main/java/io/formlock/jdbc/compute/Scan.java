package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The part of a query that the database does: some FROM items, their filters and what is selected.
 */
final class Scan implements Feed {
  private static final String NO_LIMIT = " LIMIT 18446744073709551615";

  /** The FROM items that it covers. */
  final Set<Source> sources = new LinkedHashSet<>();

  /** What follows WHERE. */
  final SqlText tail;

  /** Whether its tail orders the rows, and whether it pages them. */
  boolean sortedByDatabase;

  boolean cutByDatabase;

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
  private @Nullable SqlNode whole;
  private boolean streams;
  private @Nullable Fetch unread;

  private @Nullable SqlText lock;
  private String innerLock = "";
  private final Set<Leaf> clocked = new HashSet<>();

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
    scan.whole = query;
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
        leaf.knownKind = TypeKind.NULL;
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
          Leaf leaf = add(new Leaf(column, rules, isProtected), rules);
          if (!text.isRepeatable()) {
            clocked.add(leaf);
          }
          return leaf;
        });
  }

  void narrow(SqlText condition) {
    conjuncts.add(condition);
  }

  /** Ends it in a locking clause. */
  void lock(SqlText clause) {
    lock = clause;
  }

  /**
   * Has InnoDB read and lock the latest rows of the tables that the statement itself would.
   *
   * @return false if the locks may not reach them all, as in a view
   */
  boolean lockAsStatement(Circumstances circumstances) throws SQLException {
    boolean writes = job.split.writes;
    List<Source> tables =
        whole == null ? List.copyOf(sources) : List.copyOf(analysis.resolution.sources(whole));
    RowLock strongest =
        tables.stream()
            .map(source -> RowLock.on(source, analysis, writes))
            .filter(Objects::nonNull)
            .max(Comparator.comparing(RowLock::exclusive))
            .orElse(null);
    // Locking all that it reads would leave nothing for other workers to skip to.
    if (strongest != null && strongest.skips() && circumstances.conflicts() == 0) {
      return false;
    } else if (strongest != null && !(writes && whole != null)) {
      lock(new SqlText(analysis).add(strongest.clause()));
    }
    innerLock = writes ? " " + analysis.concurrency().sourceLock().orElseThrow() : "";
    return (strongest == null && !writes)
        || (tables.stream().allMatch(Scan::isTable) && !text(false, "").hasSubquery(whole));
  }

  private static boolean isTable(Source source) {
    return source.relation() != null && !source.relation().isView();
  }

  /** Whether it can be read a second time. */
  boolean isRepeatable() {
    return lock == null && job.readOf(this) == null;
  }

  /** Its items of FROM, those of its subqueries too. */
  List<Source> allSources() throws SQLException {
    return text(false, "").sources();
  }

  /** Whether it reads any table, and so depends on a snapshot. */
  boolean readsTables() {
    return whole != null || !from.isEmpty();
  }

  /** Whether the order of its rows may matter. */
  boolean isOrdered() {
    return whole instanceof Ordered || sortedByDatabase;
  }

  Analysis analysis() {
    return analysis;
  }

  List<Leaf> leaves() {
    return leaves;
  }

  Piece piece() throws SQLException {
    return text(false, "").withDefinitions().lockingSubqueries(innerLock).piece(job.split.markers);
  }

  /** A query with the same columns that costs little, if it is asked for one row. */
  Piece emptyPiece() throws SQLException {
    return text(false, "1=0").withDefinitions().piece(job.split.markers);
  }

  private SqlText text(boolean named, String condition) {
    SqlText text = new SqlText(analysis);
    if (wholeQuery != null) {
      text.add(wholeQuery);
    } else {
      List<String> names = columnNames();
      for (int i = 0; i < names.size(); i++) {
        text.add(i == 0 ? "SELECT " : ", ")
            .add(selected.isEmpty() ? new SqlText(analysis).add("1") : selected.get(i))
            .add(named ? " AS " + names.get(i) : "");
      }
      text.clause(" FROM ", ", ", from)
          .clause(" WHERE ", " AND ", conjuncts)
          .add(condition.isEmpty() ? "" : (conjuncts.isEmpty() ? " WHERE " : " AND ") + condition)
          .add(tail);
    }
    boolean paged = whole instanceof Ordered page ? page.pagingClause != null : cutByDatabase;
    if (named && isOrdered() && !paged && analysis.has(Quirk.DROPS_ORDER_OF_SUBQUERIES)) {
      boolean locked = whole != null && (Clauses.locks(whole) || !innerLock.isEmpty());
      text.add(locked ? "" : NO_LIMIT);
    }
    return lock == null ? text : text.add(lock);
  }

  /** The names of its columns in {@link #asTable}, of which there is at least one. */
  List<String> columnNames() {
    return IntStream.rangeClosed(1, Math.max(1, leaves.size()))
        .mapToObj(position -> "formlock_c" + position)
        .toList();
  }

  /**
   * Those of them that two statements find alike in the same rows, unlike one that reads a clock.
   */
  List<String> steadyColumnNames() {
    List<String> names = columnNames();
    List<String> steady =
        IntStream.range(0, leaves.size())
            .filter(i -> !clocked.contains(leaves.get(i)))
            .mapToObj(names::get)
            .toList();
    return steady.isEmpty() ? names : steady;
  }

  void addWidthTo(RowWidth row) {
    row.addAll(width);
    if (leaves.isEmpty()) {
      row.addNumber();
    }
  }

  /** An item of FROM that has its rows. */
  SqlText asTable(String name) throws SQLException {
    SqlText query = text(true, "").nested().lockingSubqueries(innerLock);
    String columns = "(" + String.join(", ", columnNames()) + ")";
    SqlText table = new SqlText(analysis);
    if (wholeQuery == null) {
      return table.add("(").add(query).add(") " + name);
    } else if (analysis.has(Quirk.LACKS_DERIVED_COLUMN_LISTS)) {
      return table
          .add("(WITH formlock_query" + columns + " AS (")
          .add(query)
          .add(") SELECT * FROM formlock_query) " + name);
    }
    return table.add("(").add(query).add(") " + name + columns);
  }

  /** Begins to read it. A trial gives up unless the rows fit in one fetch. */
  Fetch open(boolean trial) throws SQLException {
    Execution execution = job.execution();
    CombinedRead shared = job.readOf(this);
    if (shared != null) {
      return new Fetch(execution.budget, analysis, shared.rowsOf(this), leaves, false);
    }
    Cursor cursor = new Cursor(execution, piece(), width, trial || execution.isCapped());
    try {
      cursor.describe(leaves, 1, analysis);
    } catch (SQLException | RuntimeException e) {
      cursor.close();
      throw e;
    }
    return new Fetch(execution.budget, analysis, cursor, leaves, trial);
  }

  /** Has it stream: first from a read that is open, and from a new one if it is run again. */
  void stream(Fetch fetch) {
    streams = true;
    unread = fetch;
  }

  /** Has it stream when its turn comes. */
  void streamLater() {
    leaves.forEach(Leaf::use);
    streams = true;
  }

  boolean streams() {
    return streams;
  }

  boolean follows(Scan earlier) {
    return after != null && (after.equals(earlier) || after.follows(earlier));
  }

  /** Reads every row into memory, unless they are many and it may stream them later. */
  void load(boolean mayStream) throws SQLException {
    leaves.forEach(Leaf::use);
    long[] held = {0};
    long most = !mayStream ? Long.MAX_VALUE : job.budget().limit() / 32 * (join == null ? 1 : 30);
    try (Fetch fetch = open(mayStream && join == null)) {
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
