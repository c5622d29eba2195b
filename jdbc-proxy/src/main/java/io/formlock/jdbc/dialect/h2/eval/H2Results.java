package io.formlock.jdbc.dialect.h2.eval;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.dialect.h2.collation.H2Collations;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Result columns as H2's driver gives them. */
final class H2Results implements ResultRules {

  @Override
  public TypeKind kind(ColumnInfo info, boolean mayBeText) {
    return info.typeName().equalsIgnoreCase("DECFLOAT")
        ? TypeKind.OTHER
        : info.usualKind(mayBeText);
  }

  /** An integer's precision is given in bits. */
  @Override
  public Type type(ColumnInfo info, TypeKind kind, Type.@Nullable Rules rules) {
    int digits =
        kind.isInteger()
            ? (int) Math.ceil((info.precision() - 1) * Math.log10(2))
            : info.precision();
    String caseless =
        info.typeName().equals("VARCHAR_IGNORECASE") ? H2Collations.CASELESS_TYPE : "";
    return new Type(kind, digits, info.scale(), new Type.Rules(caseless, ""), info);
  }

  @Override
  public ColumnInfo describe(Environment env, Type type) throws SQLException {
    return ColumnInfo.made(
        type,
        switch (type.kind()) {
          case DECIMAL -> "NUMERIC";
          case DOUBLE -> "DOUBLE PRECISION";
          case CHAR -> "CHARACTER";
          case BOOLEAN, SMALLINT, INTEGER, BIGINT, DATE, TIMESTAMP -> type.kind().name();
          case ZONED -> throw env.unsupported("a result that is a time with a zone");
          default -> "CHARACTER VARYING";
        });
  }

  @Override
  public Expr buffered(Expr item) {
    return item;
  }

  @Override
  public Object sent(Environment env, Object value, Type type) throws SQLException {
    if (value instanceof Temporal day
        && day.get(ChronoField.YEAR) < ResultRules.FIRST_GREGORIAN_YEAR) {
      throw env.unsupported("a date before 1583, which H2 shifts to the Julian calendar");
    }
    return value instanceof Double real ? (Object) (real + 0.0) : value; // There is no minus zero.
  }

  @Override
  public Function<Object, @Nullable String> printer(Environment env, Type type) {
    return value -> {
      if (value instanceof Boolean) {
        return new Coercion(env).print(value, type);
      }
      return type.isDecimalFloat() ? value.toString() : null;
    };
  }

  @Override
  public FractionPadding fractionPadding(Environment env) {
    return FractionPadding.NONE;
  }

  @Override
  public String label(SqlNode item, SyntaxTree tree, String name, @Nullable String selected) {
    if (item instanceof SqlIdentifier) {
      return name;
    }
    return selected != null ? selected : label(tree.tokens(item));
  }

  /**
   * H2 prints its own tree. This agrees with it for calls and operators that it does not respell.
   */
  private static String label(List<Token> tokens) {
    StringBuilder label = new StringBuilder();
    Token previous = null;
    for (Token token : tokens) {
      boolean joined =
          previous == null
              || previous.is("(")
              || previous.is(".")
              || token.is(")")
              || token.is(",")
              || token.is(".")
              || (token.is("(") && previous.isName());
      label
          .append(joined ? "" : " ")
          .append(
              token.isName()
                  ? token.value()
                  : token.parameter() > 0 ? "?" + token.parameter() : token.text());
      previous = token;
    }
    return label.toString();
  }
}
