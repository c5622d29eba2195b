package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Value.Computed;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNodeList;

/** The columns of a NATURAL join or a join with USING, which equates and merges those in common. */
final class CommonColumns {
  private final Pass pass;
  private final SqlJoin join;
  private final NameScope scope;
  private final String construct;

  CommonColumns(Pass pass, SqlJoin join, NameScope scope) {
    this.pass = pass;
    this.join = join;
    this.scope = scope;
    this.construct = join.isNatural() ? "NATURAL JOIN" : "USING";
  }

  /** The join's columns in the order of {@code *}: the common ones, then the rest of each side. */
  List<Attribute> merge(List<Attribute> left, List<Attribute> right) throws SQLException {

    boolean turned =
        pass.has(Behavior.COMMON_COLUMNS_IN_TABLE_ORDER) && join.getJoinType() == JoinType.RIGHT;
    List<Attribute> first = turned ? right : left;
    List<Attribute> second = turned ? left : right;
    List<Attribute> rest = new ArrayList<>(ValueFlow.concat(first, second));
    List<Attribute> common = new ArrayList<>();
    for (String name : names(first, second)) {
      Attribute one = side(first, name);
      Attribute other = side(second, name);
      Value test = pass.flow.compare(join, construct, one.value(), other.value());
      Value value =
          test instanceof Computed
              ? test
              : pass.flow.choose(join, construct, List.of(one.value(), other.value()));
      common.add(one.repeated(one.isUnknown() ? name : one.name(), value));
      rest.removeIf(column -> !column.isUnknown() && (column == one || column == other));
    }
    return ValueFlow.concat(common, rest);
  }

  private List<String> names(List<Attribute> first, List<Attribute> second) throws SQLException {
    Naming naming = scope.naming();
    if (!join.isNatural()) {
      List<String> listed = new ArrayList<>(NameResolver.of((SqlNodeList) join.getCondition()));
      if (pass.has(Behavior.COMMON_COLUMNS_IN_TABLE_ORDER)) {
        listed.sort(Comparator.comparing(name -> indexOf(first, name)));
      }
      return listed;
    }
    List<Attribute> all = ValueFlow.concat(first, second);
    ProtectedColumn secret = SelectList.row(all).secret();
    if (secret != null && all.contains(Attribute.UNKNOWN)) {
      throw Errors.refused(
          secret + " is encrypted, and is in a NATURAL JOIN with columns that are not known",
          "Join with ON or USING.");
    }
    return first.stream()
        .filter(column -> !column.invisible() && !column.name().isEmpty())
        .map(Attribute::name)
        .filter(
            name ->
                second.stream().anyMatch(c -> !c.invisible() && naming.sameColumn(c.name(), name)))
        .toList();
  }

  private int indexOf(List<Attribute> columns, String name) {
    return (int)
        columns.stream()
            .takeWhile(column -> !scope.naming().sameColumn(column.name(), name))
            .count();
  }

  private Attribute side(List<Attribute> columns, String name) throws SQLException {
    Attribute found = scope.named(columns, name);
    if (found == null && !columns.contains(Attribute.UNKNOWN)) {
      throw pass.names.unknown(Objects.requireNonNullElse(join.getCondition(), join), scope);
    }
    return found == null ? Attribute.UNKNOWN : found;
  }
}
