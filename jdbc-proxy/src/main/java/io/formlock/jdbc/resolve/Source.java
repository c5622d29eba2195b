package io.formlock.jdbc.resolve;

import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** One item of a FROM clause, or the table that a statement writes. Compared by identity. */
public final class Source {
  /**
   * Where a FROM item's rows come from.
   *
   * @param columns its columns before any are renamed
   */
  record Contents(
      List<Attribute> columns,
      @Nullable Relation relation,
      @Nullable SqlNode query,
      @Nullable Resolution view) {

    static final Contents UNKNOWN = of(List.of(Attribute.UNKNOWN));

    static Contents of(List<Attribute> columns) {
      return new Contents(columns, null, null, null);
    }

    static Contents of(List<Attribute> columns, SqlNode query) {
      return new Contents(columns, null, query, null);
    }
  }

  private final String name;
  private final SqlNode node;
  private final SqlNode owner;
  private final Contents contents;
  private final List<Attribute> attributes = new ArrayList<>();

  /** The aliases rename the first columns that a star would select. */
  Source(String name, SqlNode node, SqlNode owner, Contents contents, List<String> aliases) {
    this.name = name;
    this.node = node;
    this.owner = owner;
    this.contents = contents;
    Deque<String> unused = new ArrayDeque<>(aliases);
    for (Attribute column : contents.columns()) {
      if (column.isUnknown()) {
        attributes.add(column);
      } else {
        boolean renamed = !unused.isEmpty() && !column.invisible();
        attributes.add(column.in(this, renamed ? unused.remove() : column.name()));
      }
    }
  }

  /** The same rows under another name. */
  Source again(String otherName) {
    return new Source(otherName, node, owner, contents, List.of());
  }

  /** Its alias, or else its table's name; empty if it has neither. */
  public String name() {
    return name;
  }

  /** The FROM item, with its alias. */
  public SqlNode node() {
    return node;
  }

  /** The select or write that it belongs to. */
  public SqlNode owner() {
    return owner;
  }

  /** The table or view, if it is one that the catalog knows. */
  public @Nullable Relation relation() {
    return contents.relation();
  }

  /** The query of a derived table or a common table expression. */
  public @Nullable SqlNode query() {
    return contents.query();
  }

  /** The definition of a view that leads to a protected table. */
  public @Nullable Resolution view() {
    return contents.view();
  }

  /** Its columns in order, with those that a star leaves out. */
  public List<Attribute> attributes() {
    return Collections.unmodifiableList(attributes);
  }

  /** A protected column that one of its columns rests on. */
  @Nullable ProtectedColumn secret() {
    return new Value.Row(attributes.stream().map(Attribute::value).toList()).secret();
  }
}
