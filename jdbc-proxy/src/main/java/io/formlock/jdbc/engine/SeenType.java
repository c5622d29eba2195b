package io.formlock.jdbc.engine;

import io.formlock.format.Traits;
import io.formlock.jdbc.plan.Result;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.Timestamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A column's type as the application sees it, where a field's output format makes that another than
 * the database's, as with text that is stored as bytes.
 *
 * @param width what the application must make room for, which is more than a packed value takes
 */
public record SeenType(JDBCType sql, Class<?> java, int width) {
  /** By column index, which starts at 1, for those of a result's columns that have one. */
  static Map<Integer, SeenType> of(List<Result.Output> outputs) {
    Map<Integer, SeenType> types = new HashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      ProtectedColumn column = outputs.get(i).array() ? null : outputs.get(i).column();
      Traits traits = column == null ? null : column.format().traits();
      if (traits != null && traits.plain().type() != traits.stored().type()) {
        types.put(i + 1, of(traits.plain()));
      }
    }
    return types;
  }

  private static SeenType of(Traits.Side plain) {
    int width = plain.maxLength();
    return switch (plain.type()) {
      case TEXT -> new SeenType(JDBCType.VARCHAR, String.class, width);
      case INTEGER -> new SeenType(JDBCType.BIGINT, Long.class, width);
      case DECIMAL -> new SeenType(JDBCType.NUMERIC, BigDecimal.class, width);
      case DATE -> new SeenType(JDBCType.DATE, Date.class, width);
      case TIMESTAMP -> new SeenType(JDBCType.TIMESTAMP, Timestamp.class, width);
      case BYTES -> new SeenType(JDBCType.VARBINARY, byte[].class, width);
    };
  }
}
