package io.formlock.jdbc.compute;

import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The labels that each database gives to the columns of a result. */
final class Labels {
  private static final Map<String, String> POSTGRES_TYPES =
      Map.of(
          "int",
          "int4",
          "integer",
          "int4",
          "bigint",
          "int8",
          "smallint",
          "int2",
          "decimal",
          "numeric",
          "char",
          "bpchar",
          "character varying",
          "varchar",
          "double precision",
          "float8",
          "boolean",
          "bool");

  private Labels() {}

  /** The label of an output; {@code selected} is the database's own for what it sent, or null. */
  static String of(Attribute output, @Nullable String selected, Analysis analysis) {
    Attribute first = output;
    while (first.expression() == null && first.source() == null && first.origin() != null) {
      first = first.origin();
    }
    SqlNode expression = first.expression();
    SqlNode parent = expression == null ? null : analysis.parent(expression);
    if (expression == null || (parent != null && parent.getKind() == SqlKind.AS)) {
      return output.name().isEmpty() && selected != null ? selected : output.name();
    } else if (expression instanceof SqlIdentifier name) {
      return analysis.product() == Product.MYSQL
          ? name.names.get(name.names.size() - 1)
          : output.name();
    }
    return switch (analysis.product()) {
      case POSTGRESQL -> selected != null ? selected : postgres(output.name(), expression);
      case H2 -> selected != null ? selected : h2(analysis.tree.tokens(expression));
      case MYSQL ->
          expression instanceof SqlLiteral literal
                  && analysis.tree.literal(literal).type() == Literal.Type.STRING
              ? analysis.tree.literal(literal).value()
              : analysis.tree.text(expression);
    };
  }

  private static String postgres(String name, SqlNode expression) {
    SqlNode heart = expression instanceof Cast cast ? cast.operand : expression;
    if (heart instanceof FunctionCall call && name.equals("trim")) {
      String words = String.join(" ", call.keywords);
      return words.contains("LEADING") ? "ltrim" : words.contains("TRAILING") ? "rtrim" : "btrim";
    } else if (expression instanceof Cast cast && name.equalsIgnoreCase(cast.type.name())) {
      return POSTGRES_TYPES.getOrDefault(name, name);
    }
    return name.isEmpty() ? "?column?" : name;
  }

  /**
   * H2 prints its own tree. This agrees with it for calls and operators that it does not respell.
   */
  private static String h2(List<Token> tokens) {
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
