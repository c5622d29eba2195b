package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Which expressions can give another value, or do something, each time that they are evaluated. */
public final class Volatility {
  private static final Pattern RANDOM =
      Pattern.compile(
          "RAND\\w*|\\w*UUID\\w*|SYS_GUID|SECURE_RAND|CLOCK_TIMESTAMP|SYSDATE|TIMEOFDAY|ROWNUM");
  private static final Pattern ACTING =
      Pattern.compile(
          "NEXTVAL|SETVAL|SET_CONFIG|PG_NOTIFY|PG_\\w*ADVISORY\\w*|(PG_)?SLEEP\\w*|(GET|RELEASE)_LOCK|LAST_INSERT_ID|SET");

  private static final Pattern OF_ROW =
      Pattern.compile("(?i)ROWNUM|_ROWID_?|CTID|[XC]M(IN|AX)|(TABLE)?OID|ROW_(START|END)");

  private Volatility() {}

  /** Whether a node is a call that the database works out afresh for each row. */
  static boolean varies(SqlNode node) {
    return acts(node)
        || (node instanceof FunctionCall call && RANDOM.matcher(call.upperName()).matches());
  }

  /** Whether a node changes something, so that it must be evaluated for just the right rows. */
  static boolean acts(SqlNode node) {
    if (node instanceof FunctionCall call) {
      return ACTING.matcher(call.upperName()).matches();
    }
    return node instanceof SqlCall call && call.getOperator().getName().matches(":=|NEXT.VALUE.*");
  }

  /**
   * Whether a probe can evaluate a node too: it is certain to give the same rows and do nothing.
   */
  static boolean isRepeatable(SqlNode node, Analysis analysis) {
    return !Clauses.anywhere(
        node,
        part ->
            part instanceof Opaque
                || acts(part)
                || dependsOnRow(part, analysis)
                || (part instanceof Ordered ordered
                    && (ordered.pagingClause != null || ordered.lockingClause != null))
                || (part instanceof FunctionCall call && !isKnown(call, analysis.dialect())));
  }

  /** Whether a call is of a built-in function that reads nothing but its arguments and the date. */
  public static boolean isKnown(FunctionCall call, Dialect dialect) {
    return Aggregate.knows(call)
        || Compiler.knows(call, dialect)
        || call.upperName().equals("CURRENT_DATE");
  }

  /** Whether a name that is no column still means something of the row: its id, number or whole. */
  static boolean dependsOnRow(SqlNode node, Analysis analysis) {
    if (!(node instanceof SqlIdentifier name) || analysis.resolution.reference(name) != null) {
      return false;
    }
    SqlNode user = analysis.enclosing(name, each -> !(each instanceof SqlNodeList));
    boolean operand =
        user instanceof FunctionCall call
            ? !Clauses.same(call.name, name)
            : user instanceof Cast
                || (user != null
                    && (user.getKind() == SqlKind.ROW
                        || Compiler.isPredicate(user, analysis.dialect())));
    return OF_ROW.matcher(name.names.get(name.names.size() - 1)).matches()
        || (operand
            && (name.isSimple() || name.isStar())
            && analysis.isSourceName(name.names.get(0)));
  }
}
