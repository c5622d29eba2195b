package io.formlock.jdbc.compute.plan;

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
import java.util.Collections;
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
public final class Scan implements Operator {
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

  private final RowWidth width = new RowWidth();
  private final ScanGroup group;
  private final Analysis analysis;
  private final List<SqlText> from = new ArrayList<>();
  private final List<SqlText> conjuncts = new ArrayList<>();
  private final Map<Object, ScanColumn> byText = new HashMap<>();
  private final List<SqlText> selected = new ArrayList<>();
  private final List<ScanColumn> columns = new ArrayList<>();
  private @Nullable SqlText wholeQuery;
  private @Nullable SqlNode whole;
  private @Nullable Piece piece;

  private @Nullable SqlText lock;
  private String innerLock = "";
  private final Set<ScanColumn> clocked = new HashSet<>();

  Scan(ScanGroup group, Analysis analysis, List<SqlNode> items, List<SqlNode> conditions) {
    this.group = group;
    this.analysis = analysis;
    this.tail = new SqlText(analysis);
    for (SqlNode item : items) {
      sources.addAll(analysis.sourcesIn(item));
      from.add(new SqlText(analysis).add(item));
    }
    conditions.forEach(condition -> conjuncts.add(new SqlText(analysis).enclosed(condition)));
    group.scans.add(this);
  }

  /** A scan that sends a query as it is. */
  static Scan of(ScanGroup group, Analysis analysis, SqlNode query) throws SQLException {
    Scan scan = new Scan(group, analysis, List.of(), List.of());
    scan.wholeQuery = new SqlText(analysis).add(query);
    scan.whole = query;
    for (Attribute output : analysis.resolution.outputs(query)) {
      if (output.isUnknown()) {
        throw analysis.unsupported("a * whose columns are not known");
      }
      Type.Rules rules = TextRules.of(output, analysis);
      boolean isNull =
          output.expression() instanceof SqlLiteral literal
              && query instanceof Select
              && analysis.tree.literal(literal).type() == Literal.Type.NULL;
      boolean isProtected = output.protectedColumn() != null;
      scan.add(new ScanColumn(output.column(), rules, isProtected, isNull ? TypeKind.NULL : null));
      // The column of a set operation is only that of its first branch.
      scan.width.add(query instanceof Select ? output.column() : null, isProtected);
    }
    return scan;
  }

  private void add(ScanColumn column) {
    if (column.rules != null) {
      group.texts.add(column.rules);
    }
    columns.add(column);
  }

  /** Has the database select something, once however often it is asked for. */
  ScanColumn select(
      SqlText text, @Nullable Column column, Type.@Nullable Rules rules, boolean isProtected) {
    return select(text, new ScanColumn(column, rules, isProtected, null));
  }

  ScanColumn select(SqlText text, ScanColumn fresh) {
    return byText.computeIfAbsent(
        text.identity(),
        unseen -> {
          selected.add(text);
          width.add(fresh.column, fresh.isProtected);
          add(fresh);
          if (!text.isRepeatable()) {
            clocked.add(fresh);
          }
          return fresh;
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
  boolean lockAsStatement(Assumptions assumptions) throws SQLException {
    boolean writes = group.split.writes;
    List<Source> tables = tables();
    RowLock strongest =
        tables.stream()
            .map(source -> RowLock.on(source, analysis, writes))
            .filter(Objects::nonNull)
            .max(Comparator.comparing(RowLock::exclusive))
            .orElse(null);
    // Locking all that it reads would leave nothing for other workers to skip to.
    if (strongest != null && strongest.skips() && assumptions.isFirstTry()) {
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

  public boolean locks() {
    return lock != null;
  }

  /** Its own items of FROM. */
  List<Source> tables() {
    return whole == null ? List.copyOf(sources) : analysis.resolution.sources(whole);
  }

  /** Its items of FROM, those of its subqueries too. */
  List<Source> allSources() throws SQLException {
    return text(false, "").sources();
  }

  /** Whether it reads any table, and so depends on a snapshot. */
  public boolean readsTables() {
    return whole != null || !from.isEmpty();
  }

  /** Whether the order of its rows may matter. */
  boolean isOrdered() {
    return whole instanceof Ordered || sortedByDatabase;
  }

  public Analysis analysis() {
    return analysis;
  }

  public List<ScanColumn> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** Writes its query, once nothing more will be asked of it. */
  void seal() throws SQLException {
    piece = text(false, "").withDefinitions().lockingSubqueries(innerLock).piece();
  }

  public Piece piece() {
    return Objects.requireNonNull(piece);
  }

  /** Its query for just some of its rows, which it locks. */
  Piece locking(String condition, String clause) throws SQLException {
    return text(false, condition).add(clause).withDefinitions().piece();
  }

  /** What the catalog says of how wide its rows can be. */
  public RowWidth width() {
    RowWidth copy = new RowWidth();
    copy.addAll(width);
    return copy;
  }

  /** A query with the same columns that costs little, if it is asked for one row. */
  public Piece emptyPiece() throws SQLException {
    return text(false, "1=0").withDefinitions().piece();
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
    return IntStream.rangeClosed(1, Math.max(1, columns.size()))
        .mapToObj(position -> "formlock_c" + position)
        .toList();
  }

  /**
   * Those of them that two statements find alike in the same rows, unlike one that reads a clock.
   */
  List<String> steadyColumnNames() {
    List<String> names = columnNames();
    List<String> steady =
        IntStream.range(0, columns.size())
            .filter(i -> !clocked.contains(columns.get(i)))
            .mapToObj(names::get)
            .toList();
    return steady.isEmpty() ? names : steady;
  }

  /** An item of FROM that has its rows. */
  SqlText asTable(String name) throws SQLException {
    SqlText query = text(true, "").nested().lockingSubqueries(innerLock);
    String names = "(" + String.join(", ", columnNames()) + ")";
    SqlText table = new SqlText(analysis);
    if (wholeQuery == null) {
      return table.add("(").add(query).add(") " + name);
    } else if (analysis.has(Quirk.LACKS_DERIVED_COLUMN_LISTS)) {
      return table
          .add("(WITH formlock_query" + names + " AS (")
          .add(query)
          .add(") SELECT * FROM formlock_query) " + name);
    }
    return table.add("(").add(query).add(") " + name + names);
  }

  @Override
  public List<Operator> inputs() {
    return List.of();
  }

  @Override
  public Scan driver() {
    return this;
  }
}
