package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code SET email = lower(email)} run in the database. Outside ASCII there are letters whose
 * folded ciphertext would decrypt to another value, so the statement is made to fail, and write
 * nothing, if it meets such a row.
 */
final class FoldGuard {
  private FoldGuard() {}

  /**
   * The edit that guards a call of {@code lower} or {@code upper}, or null if it cannot be guarded.
   */
  static @Nullable TextEdit of(
      SqlNode fold, ProtectedColumn column, SyntaxTree tree, Semantics semantics) {
    if (!(fold instanceof FunctionCall call)
        || !(call.arguments.get(0) instanceof SqlIdentifier name)) {
      return null;
    }
    String value = tree.text(name);
    String message =
        Literals.string(
            "Formlock: %s is encrypted, and %s() of a value outside ASCII needs its plaintext. Change such values in the application."
                .formatted(column, call.upperName()),
            tree.syntax());
    String guard = semantics.asciiGuard(value, message);
    // A comment inside a qualified name would be copied with it.
    return guard == null
            || tree.tokens(name).stream().mapToInt(token -> token.text().length()).sum()
                != value.length()
        ? null
        : new TextEdit(tree.span(name), guard);
  }
}
