package io.formlock.jdbc.resolve;

import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a statement has found so far. The last pass becomes the {@link Resolution}.
 */
final class Findings {
  final List<Need> needs = new ArrayList<>();
  final IdentityHashMap<SqlNode, Value> values = new IdentityHashMap<>();
  final IdentityHashMap<SqlNode, Attribute> references = new IdentityHashMap<>();
  final IdentityHashMap<SqlNode, List<Attribute>> outputs = new IdentityHashMap<>();
  final IdentityHashMap<SqlNode, List<Source>> sources = new IdentityHashMap<>();
  final IdentityHashMap<SqlNode, TextEdit> edits = new IdentityHashMap<>();
  final List<Input> inputs = new ArrayList<>();
  final List<SqlNode> folds = new ArrayList<>();
  final List<Span> literals = new ArrayList<>();
  final Set<ProtectedColumn> reads = new LinkedHashSet<>();
  final Set<ProtectedColumn> writes = new LinkedHashSet<>();
  final Map<String, ProtectedColumn> keys = new LinkedHashMap<>();

  private final Set<SqlNode> pinned;
  private final Set<SqlNode> needy = Resolver.identitySet();
  private final List<SqlNode> toPin = new ArrayList<>();
  private final List<Need> excused = new ArrayList<>();
  private boolean splittable = true;

  /** The pinned inputs and calls are those that must be treated as plaintext. */
  Findings(Set<SqlNode> pinned) {
    this.pinned = pinned;
  }

  @Nullable Attribute reference(SqlNode name) {
    return references.get(name);
  }

  List<Attribute> outputs(SqlNode query) {
    return outputs.getOrDefault(query, List.of());
  }

  List<Source> sources(SqlNode statement) {
    return sources.getOrDefault(statement, List.of());
  }

  void need(Need need) {
    if (needy.add(need.node())) {
      needs.add(need);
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
    reads.addAll(columns);
  }

  void write(ProtectedColumn column) {
    writes.add(column);
  }

  void folded(SqlNode call) {
    folds.add(call);
  }

  boolean isPinned(SqlNode node) {
    return pinned.contains(node);
  }

  /** Asks for another pass, in which these calls need plaintext. */
  void pin(List<SqlNode> calls) {
    toPin.addAll(calls);
  }

  /** What this pass took for ciphertext and the next must not. */
  List<SqlNode> toPin() {
    return toPin;
  }

  /** Completes a pass that had no conflicts. */
  Resolution finish(SyntaxTree tree, Inputs all) throws SQLException {
    if (!needs.isEmpty()) {
      if (!splittable) {
        throw needs.get(0).refusal();
      }
      excused.forEach(this::need);
    }
    inputs.addAll(all.treated());
    literals.addAll(all.literals());
    for (Input input : inputs) {
      if (input.treatment() instanceof Input.Encrypt encrypt && encrypt.role() != InputRole.STORE) {
        read(encrypt.columns());
      }
    }
    return new Resolution(tree, this);
  }
}
