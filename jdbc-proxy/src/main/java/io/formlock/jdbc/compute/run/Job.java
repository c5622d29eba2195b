package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.CombinedScan;
import io.formlock.jdbc.compute.plan.Operator;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.compute.plan.QueryNode;
import io.formlock.jdbc.compute.plan.Scan;
import io.formlock.jdbc.compute.plan.ScanColumn;
import io.formlock.jdbc.compute.plan.ScanGroup;
import io.formlock.jdbc.compute.plan.Scope;
import io.formlock.jdbc.compute.plan.Symbol;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Environment;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of the operators behind a probe or a result. One scan streams; the others are read first,
 * and whole, because a connection serves one statement at a time. A long branch of a UNION streams
 * in its turn.
 */
final class Job {
  /** What to do once every scan's types are known. */
  interface Body {
    void run() throws SQLException;
  }

  final Stream stream = new Stream();
  private final Execution execution;
  private final ScanGroup group;
  private final List<ScanFeed> scans = new ArrayList<>();
  private final @Nullable CombinedRead combined;
  private final Map<Symbol, Slot> slots = new HashMap<>();
  private final Map<Scope, ScopeValues> scopes = new HashMap<>();
  private final IdentityHashMap<QueryNode, Query> queries = new IdentityHashMap<>();

  /** Takes a query to send in the place of the group's only scan, or null. */
  Job(Execution execution, ScanGroup group, @Nullable Piece instead) {
    this.execution = execution;
    this.group = group;
    for (Scan scan : group.scans()) {
      scans.add(
          new ScanFeed(this, scan, instead != null && scan.readsTables() ? instead : scan.piece()));
    }
    CombinedScan together = group.combined();
    this.combined =
        together == null
            ? null
            : new CombinedRead(together, together.scans.stream().map(this::scan).toList());
  }

  Execution execution() {
    return execution;
  }

  Budget budget() {
    return execution.budget;
  }

  Environment env() {
    return execution.env;
  }

  Slot slot(Symbol symbol) {
    return slots.computeIfAbsent(
        symbol, unseen -> unseen instanceof ScanColumn column ? new Leaf(column) : new Slot());
  }

  List<Slot> slots(List<? extends Symbol> symbols) {
    return symbols.stream().map(this::slot).toList();
  }

  Leaf leaf(ScanColumn column) {
    return (Leaf) slot(column);
  }

  ScopeValues scope(Scope scope) {
    return scopes.computeIfAbsent(scope, unseen -> new ScopeValues(this, unseen));
  }

  ScanFeed scan(Scan scan) {
    return scans.get(group.scans().indexOf(scan));
  }

  /** What runs an operator. */
  Feed feed(Operator operator) {
    if (operator instanceof Scan scan) {
      return scan(scan);
    } else if (operator instanceof QueryNode query) {
      return query(query);
    } else if (operator instanceof Operator.FilterNode node) {
      return new Filter(scope(node.scope()), feed(node.input()), node.conditions());
    } else if (operator instanceof Operator.JoinNode node) {
      return new Join(this, node);
    } else if (operator instanceof Operator.GroupCheckNode node) {
      return new UngroupedColumns(
          scope(node.scope()), feed(node.input()), node.select(), slots(node.columns()));
    } else if (operator instanceof Operator.AggregateNode node) {
      return new Grouping(scope(node.scope()), feed(node.input()), node.keys());
    } else if (operator instanceof Operator.WindowNode node) {
      return new Windows(scope(node.scope()), feed(node.input()));
    }
    return Feed.UNIT;
  }

  /** The same each time, since a subquery can be compiled more than once. */
  Query query(QueryNode node) {
    Query query = queries.get(node);
    if (query == null) {
      if (node instanceof QueryNode.SelectNode select) {
        query = new SelectFeed(this, select);
      } else if (node instanceof QueryNode.SetOperationNode set) {
        query = new SetFeed(this, set);
      } else if (node instanceof QueryNode.ValuesNode values) {
        query = new ValuesFeed(this, values);
      } else {
        query = new NativeFeed(scan(((QueryNode.NativeNode) node).scan()));
      }
      queries.put(node, query);
    }
    return query;
  }

  /** The statement that a scan shares with others, if any. */
  @Nullable CombinedRead readOf(ScanFeed scan) {
    return combined != null && combined.covers(scan) ? combined : null;
  }

  /** The sum of its rows' checksums, if they have them. */
  BigInteger sum() {
    return combined == null ? BigInteger.ZERO : combined.sum();
  }

  void run(@Nullable ScanFeed streamed, Body body) throws SQLException {
    if (execution.rules.has(Quirk.BUSY_WHILE_STREAMING)) {
      env().prepare(group.texts(), group.needsSettings());
    }
    for (ScanFeed scan : scans) {
      if (!scan.equals(streamed) && readOf(scan) == null) {
        scan.load(streamed != null && scan.follows(streamed));
      }
    }
    try (CombinedRead shared = combined;
        Stream open = stream) {
      if (shared != null) {
        loadTogether(shared, streamed);
      }
      if (streamed != null) {
        streamed.stream(open.of(streamed));
      }
      body.run();
      if (shared != null) {
        shared.finish();
      }
    }
  }

  /** One statement gives its rows in an order that is settled before their number is known. */
  private void loadTogether(CombinedRead shared, @Nullable ScanFeed streamed) throws SQLException {
    List<ScanFeed> held = new ArrayList<>();
    List<ScanFeed> later = new ArrayList<>();
    for (ScanFeed scan : scans) {
      if (scan.equals(streamed)) {
        later.add(0, scan);
      } else if (shared.covers(scan)) {
        boolean large = scan.join == null || budget().largeScans.contains(scans.indexOf(scan));
        (large && later.contains(scan.after) ? later : held).add(scan);
      }
    }
    List<ScanFeed> order = new ArrayList<>(held);
    later.stream().filter(shared::covers).forEach(order::add);
    shared.open(execution(), order);
    for (ScanFeed scan : held) {
      scan.load(scan.join != null && later.contains(scan.after));
      if (scan.streams()) {
        budget().largeScans.add(scans.indexOf(scan));
        throw new Fetch.Overflow();
      }
    }
    later.stream().filter(scan -> !scan.equals(streamed)).forEach(ScanFeed::streamLater);
  }

  /** The one read that is open. */
  static final class Stream implements AutoCloseable {
    private @Nullable Fetch fetch;

    /** Ends the read that is open, and begins one of a scan. */
    Fetch of(ScanFeed scan) throws SQLException {
      close();
      fetch = scan.open(false);
      return fetch;
    }

    @Override
    public void close() throws SQLException {
      Fetch last = fetch;
      fetch = null;
      if (last != null) {
        last.close();
      }
    }
  }
}
