package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/**
 * One use of a function.
 *
 * @param keywords the words before each argument, such as {@code FROM}; empty for a comma
 * @param nodes the arguments as they were written; empty for a call that another has made
 */
public record Call(
    Environment env,
    String name,
    List<Expr> arguments,
    List<String> keywords,
    List<SqlNode> nodes) {
  public Call(Environment env, String name, List<Expr> arguments, List<String> keywords) {
    this(env, name, arguments, keywords, List.of());
  }

  public int count() {
    return arguments.size();
  }

  public Expr argument(int index) {
    return arguments.get(index);
  }

  public Coercion coercion() {
    return new Coercion(env);
  }

  public Expr text(int index) throws SQLException {
    return coercion().text(argument(index));
  }

  public Expr integer(int index) throws SQLException {
    return coercion().integer(argument(index));
  }

  public Expr number(int index) throws SQLException {
    return coercion().number(argument(index));
  }

  public Expr time(int index) throws SQLException {
    return coercion().time(argument(index));
  }

  /** An argument that must be a constant text or a keyword, such as a unit or a pattern. */
  public String word(int index) throws SQLException {
    if (argument(index).constant() && argument(index).get() instanceof String word) {
      return word;
    }
    throw unsupported();
  }

  /** The type of a text that is made from the arguments. */
  public Type textType() {
    Type.Rules rules = coercion().rules(arguments);
    // A type that ignores case does not pass through a function.
    if (rules != null && !rules.type().isEmpty()) {
      rules = new Type.Rules("", rules.collation());
    }
    return Type.text(env.types().textKind(), rules);
  }

  /** The arguments, converted by a letter each: t for text and i for integer. */
  public List<Expr> converted(String signature) throws SQLException {
    List<Expr> converted = new ArrayList<>();
    for (int i = 0; i < count(); i++) {
      converted.add(
          signature.charAt(Math.min(i, signature.length() - 1)) == 't' ? text(i) : integer(i));
    }
    return converted;
  }

  public Call with(Expr... others) {
    return new Call(env, name, List.of(others), Collections.nCopies(others.length, ""));
  }

  public SQLException unsupported() {
    return env.unsupported(name + "() with these arguments");
  }
}
