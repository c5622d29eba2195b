package io.formlock.jdbc.dialect.mariadb.eval;

import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.ResultRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Result columns as MariaDB Connector/J and MySQL Connector/J give them. */
public class MariaDbResults implements ResultRules {

  @Override
  public TypeKind kind(ColumnInfo info, boolean mayBeText) {
    String name = info.typeName().toLowerCase(Locale.ROOT);
    return switch (info.jdbcType()) {
      case Types.BIGINT ->
          name.contains("unsigned") && !name.startsWith("int") ? TypeKind.DECIMAL : TypeKind.BIGINT;
      // A BOOLEAN is a TINYINT, and can hold other numbers.
      case Types.BOOLEAN, Types.BIT -> info.precision() <= 3 ? TypeKind.SMALLINT : TypeKind.OTHER;
      default ->
          name.equals("year") && info.jdbcType() == Types.DATE
              ? TypeKind.OTHER
              : info.usualKind(mayBeText);
    };
  }

  /** MySQL's driver shows a time's fraction only in its width. */
  @Override
  public Type type(ColumnInfo info, TypeKind kind, Type.@Nullable Rules rules) {
    int scale =
        kind == TypeKind.TIMESTAMP
            ? Math.max(0, info.precision() - "2000-01-01 00:00:00.".length())
            : info.scale();
    return new Type(kind, info.precision(), scale, rules, info);
  }

  @Override
  public ColumnInfo describe(Environment env, Type type) throws SQLException {
    // Whether it is an INT or a BIGINT follows from a width that is not always known here.
    if (type.kind().isInteger() && type.precision() == 0) {
      throw env.unsupported("the type of a result column; cast it to DECIMAL or CHAR");
    }
    return switch (type.kind()) {
      case BOOLEAN -> ColumnInfo.made(type, Types.INTEGER, "INTEGER", Integer.class);
      case SMALLINT -> ColumnInfo.made(type, Types.SMALLINT, "SMALLINT", Short.class);
      case DECIMAL -> ColumnInfo.made(type, Types.DECIMAL, "DECIMAL", BigDecimal.class);
      case TIMESTAMP ->
          ColumnInfo.made(
              type,
              Types.TIMESTAMP,
              "DATETIME",
              prefersJavaTime(env) ? LocalDateTime.class : Timestamp.class);
      case INTEGER, BIGINT, DOUBLE, CHAR, DATE -> ColumnInfo.made(type, type.kind().name());
      case ZONED -> throw env.unsupported("a result that is a time with a zone");
      default -> ColumnInfo.made(type, "VARCHAR");
    };
  }

  @Override
  public Expr buffered(Expr item) {
    return item;
  }

  @Override
  public Object sent(Environment env, Object value, Type type) throws SQLException {
    return value instanceof Double real ? (Object) (real + 0.0) : value; // There is no minus zero.
  }

  @Override
  public Function<Object, @Nullable String> printer(Environment env, Type type)
      throws SQLException {
    boolean asJavaDoes = prefersJavaTime(env);
    return value -> {
      if (value instanceof Boolean truth) {
        return truth ? "1" : "0";
      } else if (asJavaDoes) {
        return value instanceof BigDecimal ? value.toString() : null;
      }
      return value instanceof Double real ? ResultRules.printed(real, -15, "e%d") : null;
    };
  }

  @Override
  public FractionPadding fractionPadding(Environment env) throws SQLException {
    return prefersJavaTime(env) ? FractionPadding.TO_SCALE : FractionPadding.TO_MICROSECONDS;
  }

  /** Whether the driver is MySQL Connector/J. */
  protected static boolean prefersJavaTime(Environment env) throws SQLException {
    return env.driverName().startsWith("MySQL");
  }

  @Override
  public String label(SqlNode item, SyntaxTree tree, String name, @Nullable String selected) {
    if (item instanceof SqlIdentifier column) {
      return column.names.get(column.names.size() - 1);
    }
    return item instanceof SqlLiteral literal && tree.literal(literal).type() == Literal.Type.STRING
        ? tree.literal(literal).value()
        : tree.text(item);
  }
}
