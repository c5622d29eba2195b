package io.formlock.jdbc.resolve;

import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What one statement's names and values turned out to be. Nodes are looked up by identity. */
public final class Resolution {
  private final SyntaxTree tree;

  /** Nothing changes these once their pass has ended. */
  private final Findings found;

  private volatile @Nullable PlaintextConstants constants;

  Resolution(SyntaxTree tree, Findings found) {
    this.found = found;
    this.tree = tree;
  }

  public SyntaxTree parsed() {
    return tree;
  }

  public SqlNode root() {
    return tree.root();
  }

  /** The places that need plaintext; none if the database can answer on ciphertext. */
  public List<Need> needs() {
    return Collections.unmodifiableList(found.needs);
  }

  /**
   * What must stay in the JVM if the statement is split. It is worked out at the first call, so
   * every call must give the evaluator of the statement's own dialect.
   */
  public PlaintextConstants plaintextConstants(PlaintextConstants.Evaluable evaluable) {
    PlaintextConstants known = constants;
    if (known == null) {
      known = new ConstantTracer(this, evaluable).trace();
      constants = known;
    }
    return known;
  }

  /** The error that names the first of {@link #needs()}. */
  public SQLException refusal() {
    return found.needs.get(0).refusal();
  }

  /** The protected column whose ciphertext the database would give for an expression. */
  public @Nullable ProtectedColumn column(SqlNode expression) {
    return found.values.get(expression) instanceof Cipher cipher ? cipher.column() : null;
  }

  /** The column or select item that a name, or an ordinal in ORDER BY or GROUP BY, means. */
  public @Nullable Attribute reference(SqlNode name) {
    return found.reference(name);
  }

  /** The columns of a query or of a RETURNING list, with stars expanded. */
  public List<Attribute> outputs(SqlNode query) {
    return found.outputs(query);
  }

  /** The FROM items of a select, or the target and FROM items of a write. */
  public List<Source> sources(SqlNode statement) {
    return found.sources(statement);
  }

  /** The literals and parameters that must be replaced. */
  public List<Input> inputs() {
    return Collections.unmodifiableList(found.inputs);
  }

  /** The calls of {@code lower} and {@code upper} that are left to the database. */
  public List<SqlNode> folds() {
    return Collections.unmodifiableList(found.folds);
  }

  /** The stars and column lists that are spelt out, so that reordering a table changes nothing. */
  public List<TextEdit> edits() {
    return List.copyOf(found.edits.values());
  }

  /**
   * The literals whose values, apart from being empty or not, made no difference to any of this.
   */
  public List<Span> interchangeableLiterals() {
    return Collections.unmodifiableList(found.literals);
  }

  /** The protected columns whose ciphertext is compared, copied or returned. */
  public List<ProtectedColumn> reads() {
    return List.copyOf(found.reads);
  }

  /** The protected columns that are given a value. */
  public List<ProtectedColumn> writes() {
    return List.copyOf(found.writes);
  }

  /** The protected columns of the table or view that the statement writes, by their names in it. */
  public Map<String, ProtectedColumn> keys() {
    return Collections.unmodifiableMap(found.keys);
  }
}
