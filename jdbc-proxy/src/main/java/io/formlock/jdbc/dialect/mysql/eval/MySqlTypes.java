package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.dialect.mariadb.eval.MariaDbTypes;
import io.formlock.jdbc.eval.Casts;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.SQLException;
import java.util.List;

/** MySQL's constants and casts, whose integers are all BIGINTs. */
final class MySqlTypes extends MariaDbTypes {

  @Override
  public Type integer(long value, boolean wide) {
    return Type.of(TypeKind.BIGINT, super.integer(value, wide).precision(), 0);
  }

  @Override
  public Expr cast(Environment env, Expr from, String name, TypeKind kind, List<Integer> sizes)
      throws SQLException {
    return name.equals("FLOAT") && sizes.size() == 1
        ? new Casts(env).plain(from, kind, sizes)
        : super.cast(env, from, name, kind, sizes);
  }

  @Override
  public Expr gathered(FunctionCall call, Expr argument, boolean stored) {
    Type type = argument.type();
    if (type.isYear() || type.isUnsigned() || !type.kind().isInteger()) {
      return argument;
    } else if (call.over != null) {
      // A window's value is held in a temporary table.
      return argument.as(
          Type.of(type.precision() < 9 ? TypeKind.INTEGER : TypeKind.BIGINT, type.precision(), 0));
    }
    return stored ? super.gathered(call, argument, true) : argument;
  }

  @Override
  protected Type castIntegerType(Type given) {
    return Type.of(TypeKind.BIGINT, 20, 0);
  }
}
