package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One use of a function.
 *
 * @param keywords the words before each argument, such as {@code FROM}; empty for a comma
 */
record Call(Environment env, String name, List<Expr> arguments, List<String> keywords) {
  int count() {
    return arguments.size();
  }

  Expr argument(int index) {
    return arguments.get(index);
  }

  Coercion coercion() {
    return new Coercion(env);
  }

  Expr text(int index) throws SQLException {
    return coercion().text(argument(index));
  }

  Expr integer(int index) throws SQLException {
    return coercion().integer(argument(index));
  }

  Expr number(int index) throws SQLException {
    return coercion().number(argument(index));
  }

  Expr time(int index) throws SQLException {
    return coercion().time(argument(index));
  }

  /** An argument that must be a constant text or a keyword, such as a unit or a pattern. */
  String word(int index) throws SQLException {
    if (argument(index).constant() && argument(index).get() instanceof String word) {
      return word;
    }
    throw unsupported();
  }

  /** The type of a text that is made from the arguments. */
  Type textType() {
    Type.Rules rules = coercion().rules(arguments);
    // Neither citext nor VARCHAR_IGNORECASE passes through a function.
    if (rules != null && !rules.type().isEmpty()) {
      rules = new Type.Rules("", rules.collation());
    }
    return Type.text(env.isPostgres() ? TypeKind.TEXT : TypeKind.VARCHAR, rules);
  }

  /** The arguments, converted by a letter each: t for text and i for integer. */
  List<Expr> converted(String signature) throws SQLException {
    List<Expr> converted = new ArrayList<>();
    for (int i = 0; i < count(); i++) {
      converted.add(
          signature.charAt(Math.min(i, signature.length() - 1)) == 't' ? text(i) : integer(i));
    }
    return converted;
  }

  Call with(Expr... others) {
    return new Call(env, name, List.of(others), Collections.nCopies(others.length, ""));
  }

  SQLException unsupported() {
    return env.unsupported(name + "() with these arguments");
  }
}
