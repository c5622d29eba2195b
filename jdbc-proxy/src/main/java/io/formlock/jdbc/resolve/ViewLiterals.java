package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;

/**
 * Tells what the literals in a view's definition are. In a view that was made through the driver
 * they are ciphertext, and a mark in its WHERE clause says under which keys. In any other view they
 * are plaintext, which the database compares with ciphertext in vain.
 */
public final class ViewLiterals {
  private static final String PREFIX = "formlock:";

  private ViewLiterals() {}

  /** The edits that put the mark into a new view; none if it has no encrypted literal. */
  public static List<TextEdit> mark(Resolution definition, Session session) throws SQLException {
    if (encrypted(definition).isEmpty()) {
      return List.of();
    }
    SyntaxTree tree = definition.parsed();
    // Always true, but not a constant, which H2 would leave out of the stored definition.
    String mark = "CURRENT_USER <> " + Literals.string(markOf(definition), session.syntax());
    Select select = firstSelectFromTables(tree.root()).orElseThrow(StepBudget::exceeded);
    SqlNode where = select.getWhere();
    if (where == null) {
      int end = tree.outerSpan(Objects.requireNonNull(select.getFrom())).end();
      return List.of(TextEdit.insertion(end, " WHERE " + mark + " "));
    }
    Span span = tree.outerSpan(where);
    return List.of(
        TextEdit.insertion(span.start(), " " + mark + " AND ("),
        TextEdit.insertion(span.end(), ")"));
  }

  /** The definition of an existing view, resolved again if its literals are plaintext. */
  static Resolution check(
      Relation view, Resolution definition, Session session, RelationResolver relations)
      throws SQLException {
    List<Input> literals = encrypted(definition);
    String sql = definition.parsed().sql();
    boolean marked = sql.contains("'" + PREFIX);
    if (marked && !definition.needs().isEmpty()) {
      throw definition.refusal();
    } else if (literals.isEmpty() || sql.contains(markOf(definition))) {
      return definition;
    } else if (marked) {
      throw Errors.refused(
          "the view %s holds values of %s that were encrypted under another key or format"
              .formatted(view.name(), columnOf(literals.get(0))),
          "Create the view again through Formlock.");
    }
    return Resolver.resolve(
        definition.parsed(), session, relations, literals.stream().map(Input::node).toList());
  }

  private static List<Input> encrypted(Resolution definition) {
    return definition.inputs().stream()
        .filter(input -> input.treatment() instanceof Input.Encrypt)
        .filter(input -> !definition.parsed().literal((SqlLiteral) input.node()).value().isEmpty())
        .toList();
  }

  private static ProtectedColumn columnOf(Input input) {
    return ((Input.Encrypt) input.treatment()).columns().get(0);
  }

  /** A checksum of the fields' definitions: it need only notice a change, and hides nothing. */
  private static String markOf(Resolution definition) {
    Set<String> fields = new TreeSet<>();
    encrypted(definition).forEach(input -> fields.add(columnOf(input).field().canonical()));
    return PREFIX + Integer.toHexString(String.join("\n", fields).hashCode());
  }

  private static Optional<Select> firstSelectFromTables(SqlNode node) {
    if (node instanceof Select select && select.getFrom() != null) {
      return Optional.of(select);
    }
    // The database may drop a common table expression that nothing uses, and the mark with it.
    List<SqlNode> children =
        node instanceof SqlWith with
            ? List.of(with.body, with.withList)
            : SyntaxTree.children(node);
    return children.stream().flatMap(child -> firstSelectFromTables(child).stream()).findFirst();
  }
}
