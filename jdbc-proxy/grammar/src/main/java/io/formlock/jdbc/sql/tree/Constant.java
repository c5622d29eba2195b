package io.formlock.jdbc.sql.tree;

import java.math.BigDecimal;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** A literal with the value that the lexer decoded, which it never prints. */
public final class Constant extends SqlLiteral {
  /** How a literal is written. */
  public enum Form {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    /** A keyword in an operand's place, such as the unit in {@code EXTRACT(YEAR FROM d)}. */
    WORD
  }

  public final Form form;
  public final String text;

  public Constant(Form form, String text, SqlParserPos pos) {
    super(calciteValue(form, text), calciteType(form), pos);
    this.form = form;
    this.text = text;
  }

  private static @Nullable Object calciteValue(Form form, String text) {
    return switch (form) {
      case NULL -> null;
      case BOOLEAN -> Boolean.valueOf(text);
      case NUMBER -> new BigDecimal(text);
      case STRING -> new NlsString(text, null, null);
      default -> form + " " + text;
    };
  }

  private static SqlTypeName calciteType(Form form) {
    return switch (form) {
      case NULL -> SqlTypeName.NULL;
      case BOOLEAN -> SqlTypeName.BOOLEAN;
      case NUMBER -> SqlTypeName.DECIMAL;
      case STRING -> SqlTypeName.CHAR;
      default -> SqlTypeName.UNKNOWN;
    };
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword(form.name());
  }
}
