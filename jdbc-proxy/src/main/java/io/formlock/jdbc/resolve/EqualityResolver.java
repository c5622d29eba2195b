package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.resolve.InputGroup.Use;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.resolve.Value.Free;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.Nodes;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/** The tests for equality, in which the way that an operand is written can matter. */
final class EqualityResolver {

  private final Pass pass;

  EqualityResolver(Pass pass) {
    this.pass = pass;
  }

  /** {@code =}, {@code <>} or {@code IS DISTINCT FROM}. */
  Value test(SqlCall call, NameScope scope) throws SQLException {
    String construct = call.getOperator().getName();
    SqlNode left = call.operand(0);
    SqlNode right = call.operand(1);
    SqlNode exactLeft = underBinary(left);
    SqlNode exactRight = underBinary(right);
    Value one = operand(Objects.requireNonNullElse(exactLeft, left), scope);
    Value other = operand(Objects.requireNonNullElse(exactRight, right), scope);
    if (exactLeft == null && exactRight == null) {
      return of(call, construct, left, one, right, other);
    } else if (comparesBytes(one, other) || comparesBytes(other, one)) {
      return Value.PLAIN;
    }
    ValueFlow flow = pass.flow;
    return flow.compare(
        call,
        construct,
        exactLeft == null
            ? one
            : flow.plaintext(left, Reason.OPERATION, "a binary comparison", List.of(one)),
        exactRight == null
            ? other
            : flow.plaintext(right, Reason.OPERATION, "a binary comparison", List.of(other)));
  }

  /** A test of two expressions, given their values. */
  Value of(
      SqlNode node,
      String construct,
      SqlNode left,
      Value leftValue,
      SqlNode right,
      Value rightValue) {
    if (isEmptyString(right) && isText(leftValue)) {
      return pass.flow.test(leftValue, Use.EMPTY_TESTED);
    } else if (isEmptyString(left) && isText(rightValue)) {
      return pass.flow.test(rightValue, Use.EMPTY_TESTED);
    } else if (leftValue instanceof Free one
        && rightValue instanceof Free other
        && (isLiteral(left) || isLiteral(right))) {
      one.group().join(other.group());
      one.group().use(Use.MATCHED);
      return Value.PLAIN;
    }
    return pass.flow.compare(node, construct, leftValue, rightValue);
  }

  Value in(SqlCall call, NameScope scope) throws SQLException {
    SqlNode left = call.operand(0);
    SqlNode right = call.operand(1);
    pass.ordering.ignoresOrderOf(right);
    Value sought = pass.expressions.value(left, scope);
    Value result = Value.PLAIN;
    for (SqlNode candidate : right instanceof SqlNodeList list ? list : List.of(right)) {
      Value value = pass.expressions.value(candidate, scope);
      result = ValueFlow.either(result, of(call, "IN", left, sought, candidate, value));
    }
    return result;
  }

  /** ANY or ALL, over a query or an array. */
  Value quantified(SqlCall call, NameScope scope) throws SQLException {
    String construct = call.getKind() == SqlKind.ALL ? "ALL" : "ANY";
    SqlKind comparison = ((SqlQuantifyOperator) call.getOperator()).comparisonKind;
    SqlNode right = call.operand(1);
    pass.ordering.ignoresOrderOf(right);
    Value sought = pass.expressions.value(call.operand(0), scope);
    Value candidates = pass.expressions.value(right, scope);
    if (comparison != SqlKind.EQUALS && comparison != SqlKind.NOT_EQUALS) {
      return pass.flow.plaintext(call, Reason.ORDER, construct, List.of(sought, candidates));
    }
    Value candidate =
        Nodes.isQuery(right) ? candidates : pass.flow.element(call, construct, candidates);
    return pass.flow.compare(call, construct, sought, candidate);
  }

  /** The value of an operand that may be a whole row, since it is taken field by field. */
  Value operand(SqlNode node, NameScope scope) throws SQLException {
    boolean wrapped =
        node.getKind() == SqlKind.ROW
            && SyntaxTree.children(node).size() == 1
            && SyntaxTree.children(node).get(0) instanceof SqlIdentifier name
            && name.isStar();
    Source row = pass.names.wholeRow(wrapped ? SyntaxTree.children(node).get(0) : node, scope);
    if (row == null
        || row.secret() == null
        || row.attributes().contains(Attribute.UNKNOWN)
        || !pass.has(Behavior.ROWS_ARE_VALUES)) {
      return pass.expressions.value(node, scope);
    }
    pass.found.forbidSplitting();
    return SelectList.row(row.attributes());
  }

  /** What BINARY or a collation that compares bytes is applied to; null for any other node. */
  private @Nullable SqlNode underBinary(SqlNode node) {
    boolean hasBinary = pass.has(Behavior.BINARY_COMPARES_BYTES);
    if (node instanceof Cast cast) {
      return hasBinary && cast.type.name().equals("BINARY") && cast.type.arguments().isEmpty()
          ? cast.operand
          : null;
    } else if (node instanceof SqlBasicCall call
        && call.getOperator().getName().equals("COLLATE")) {
      String collation = pass.tree.literal(call.operand(1)).value();
      return pass.semantics.isByteCollation(collation) ? call.operand(0) : null;
    }
    return node instanceof SqlBasicCall call
            && hasBinary
            && call.getOperator().getName().equals("BINARY")
        ? call.operand(0)
        : null;
  }

  /** Takes a test that holds just when the bytes are equal, if ciphertext can stand for both. */
  private boolean comparesBytes(Value column, Value other) {
    if (!(column instanceof Cipher cipher)
        || !CiphertextRules.comparesAsBytes(cipher, pass.semantics)) {
      return false;
    } else if (other instanceof Free free) {
      free.group().meet(cipher.columns(), InputRole.EXACT_SEARCH);
    } else if (other instanceof Cipher second
        && CiphertextRules.comparesAsBytes(second, pass.semantics)
        && CiphertextRules.sameField(List.of(cipher.column(), second.column()))) {
      pass.found.read(second.columns());
    } else {
      return false;
    }
    pass.found.read(cipher.columns());
    return true;
  }

  private static boolean isLiteral(SqlNode node) {
    return node instanceof Cast cast ? isLiteral(cast.operand) : node instanceof SqlLiteral;
  }

  private boolean isEmptyString(SqlNode node) {
    if (node instanceof Cast cast) {
      return CastRules.isText(cast.type) && isEmptyString(cast.operand);
    } else if (node instanceof SqlLiteral constant) {
      Literal literal = pass.tree.literal(constant);
      return literal.type() == Literal.Type.STRING && literal.value().isEmpty();
    }
    return false;
  }

  /** Whether a value is blank just when what the database holds for it is. */
  private static boolean isText(Value value) {
    return value instanceof Cipher cipher
        ? CiphertextRules.keepsSpaces(cipher.column())
        : value instanceof Free;
  }
}
