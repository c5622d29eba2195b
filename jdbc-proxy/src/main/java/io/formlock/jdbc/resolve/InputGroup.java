package io.formlock.jdbc.resolve;

import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Literals and parameters that must all be encrypted alike or not at all, because one expression
 * can be any of them or because they are compared with each other. Groups join as a disjoint set,
 * and each remembers how it has been used.
 */
final class InputGroup {
  /** What a statement does with a group, besides bringing it to a protected column. */
  enum Use {
    /** Something that needs the value itself. */
    PLAIN,
    /** It is returned to the application. */
    RETURNED,
    /** It is returned as it is given, and not as an element of an array. */
    RETURNED_WHOLE,
    /** It keeps the type that it is written with, and no cast gives it the column's. */
    OWN_TYPE,
    /** Its members are told apart from each other. */
    EQUATED,
    /** It is compared with a literal, which has joined it. */
    MATCHED,
    /** Its length is taken. */
    MEASURED,

    /** It meets a column whose case is folded. */
    FOLDED,
    /** It is compared with NULL, as in a branch of a union that lacks the column. */
    NULL_COMPARED,
    NULL_TESTED,
    EMPTY_TESTED
  }

  private final List<SqlNode> members = new ArrayList<>(1);
  private final List<ProtectedColumn> columns = new ArrayList<>(1);
  private final Set<TypeName> casts = new HashSet<>();
  private final Set<TextStep> steps = EnumSet.noneOf(TextStep.class);
  private final Set<Use> uses = EnumSet.noneOf(Use.class);
  private InputRole role = InputRole.SEARCH;
  private @Nullable InputGroup joined;

  InputGroup(SqlNode member) {
    members.add(member);
  }

  /** Makes one group of the two. */
  void join(InputGroup other) {
    InputGroup kept = root();
    InputGroup absorbed = other.root();
    if (absorbed.members.size() > kept.members.size()) {
      absorbed.join(kept);
    } else if (absorbed != kept) {
      kept.members.addAll(absorbed.members);
      kept.casts.addAll(absorbed.casts);
      kept.steps.addAll(absorbed.steps);
      kept.uses.addAll(absorbed.uses);
      kept.meet(absorbed.columns, absorbed.role);
      absorbed.joined = kept;
    }
  }

  /** Brings the group to protected columns. */
  void meet(List<ProtectedColumn> met, InputRole as) {
    InputGroup root = root();
    // No one spelling suits both a loose and an exact search, except the value's own.
    boolean bothSearches =
        !met.isEmpty()
            && !root.columns.isEmpty()
            && EnumSet.of(as, root.role)
                .equals(EnumSet.of(InputRole.SEARCH, InputRole.EXACT_SEARCH));
    for (ProtectedColumn column : met) {
      if (as == InputRole.STORE) {
        root.columns.remove(column);
        root.columns.add(0, column);
      } else if (!root.columns.contains(column)) {
        root.columns.add(column);
      }
    }
    root.role = bothSearches ? InputRole.CARRY : as.compareTo(root.role) > 0 ? as : root.role;
  }

  void use(Use use) {
    root().uses.add(use);
  }

  void cast(TypeName type) {
    root().casts.add(type);
  }

  void step(TextStep step) {
    root().steps.add(step);
  }

  Set<TextStep> steps() {
    return root().steps;
  }

  boolean is(Use use) {
    return root().uses.contains(use);
  }

  /** Whether the database compares its members with each other. */
  boolean isToldApart() {
    return is(Use.EQUATED) || is(Use.MATCHED);
  }

  /** Whether this object stands for its whole group, as exactly one in each does. */
  boolean isRoot() {
    return joined == null;
  }

  List<SqlNode> members() {
    return root().members;
  }

  List<ProtectedColumn> columns() {
    return root().columns;
  }

  Set<TypeName> casts() {
    return root().casts;
  }

  InputRole role() {
    InputRole met = root().role;
    // All search values outside the format become one stand-in, which is neither readable nor
    // distinct.
    return met != InputRole.STORE && (is(Use.RETURNED) || isToldApart()) ? InputRole.CARRY : met;
  }

  private InputGroup root() {
    InputGroup root = this;
    while (root.joined != null) {
      root = root.joined;
    }
    return root;
  }
}
