package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.Types;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Result columns as PostgreSQL's driver gives them. */
final class PostgresResults implements ResultRules {

  private static final Set<String> TEXT_TYPES =
      Set.of("varchar", "bpchar", "text", "name", "citext", "unknown");

  private static final Map<String, String> TYPE_LABELS =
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

  @Override
  public TypeKind kind(ColumnInfo info, boolean mayBeText) {
    String name = info.typeName().toLowerCase(Locale.ROOT);
    TypeKind usual = info.usualKind(TEXT_TYPES.contains(name));
    if (name.equals("money") || name.equals("timestamptz")) {
      return TypeKind.OTHER;
    } else if (info.jdbcType() == Types.BIT && name.startsWith("bool")) {
      return TypeKind.BOOLEAN;
    }
    boolean caseless =
        info.jdbcType() == Types.OTHER && (name.endsWith("citext") || name.endsWith("citext\""));
    return caseless || (usual == TypeKind.VARCHAR && !name.equals("varchar"))
        ? TypeKind.TEXT
        : usual;
  }

  /**
   * Whether an expression still ignores case, as its column's type does, only the database knows.
   */
  @Override
  public Type type(ColumnInfo info, TypeKind kind, Type.@Nullable Rules rules) {
    Type.Rules kept =
        rules == null || info.typeName().contains(rules.type())
            ? rules
            : new Type.Rules("", rules.collation());
    return new Type(kind, info.precision(), info.scale(), kept, info);
  }

  @Override
  public ColumnInfo describe(Environment env, Type type) {
    if (type.kind() == TypeKind.BOOLEAN) {
      return ColumnInfo.made(type, Types.BIT, "bool", Boolean.class);
    }
    return ColumnInfo.made(
        type,
        switch (type.kind()) {
          case SMALLINT -> "int2";
          case INTEGER -> "int4";
          case BIGINT -> "int8";
          case DECIMAL -> "numeric";
          case DOUBLE -> "float8";
          case CHAR -> "bpchar";
          case VARCHAR -> "varchar";
          case DATE -> "date";
          case TIMESTAMP -> "timestamp";
          case ZONED -> "timestamptz";
          default -> "text";
        });
  }

  @Override
  public Expr buffered(Expr item) {
    return item;
  }

  @Override
  public Object sent(Environment env, Object value, Type type) {
    return value;
  }

  @Override
  public Function<Object, @Nullable String> printer(Environment env, Type type) {
    return value -> {
      if (value instanceof Boolean truth) {
        return truth ? "t" : "f";
      }
      return value instanceof Double real ? ResultRules.printed(real, -4, "e%+03d") : null;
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
    if (selected != null) {
      return selected;
    }
    // Before release 14, EXTRACT is a call of date_part.
    boolean datePart = name.equals("extract") && tree.syntax().serverVersion() < 140_000;
    return datePart ? "date_part" : label(name, item);
  }

  private static String label(String name, SqlNode expression) {
    SqlNode heart = expression instanceof Cast cast ? cast.operand : expression;
    if (heart instanceof FunctionCall call && name.equals("trim")) {
      String words = String.join(" ", call.keywords);
      return words.contains("LEADING") ? "ltrim" : words.contains("TRAILING") ? "rtrim" : "btrim";
    } else if (expression instanceof Cast cast && name.equalsIgnoreCase(cast.type.name())) {
      return TYPE_LABELS.getOrDefault(name, name);
    }
    return name.isEmpty() ? "?column?" : name;
  }
}
