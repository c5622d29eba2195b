package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Resolves the names in expressions. A name that means nothing known is refused. */
final class NameResolver {
  /** Words that read like columns and are the database's own. */
  private static final Set<String> BUILT_IN =
      Set.of(
          "CTID",
          "XMIN",
          "XMAX",
          "CMIN",
          "CMAX",
          "TABLEOID",
          "OID",
          "ROWNUM",
          "SYSDATE",
          "SYSTIME",
          "SYSTIMESTAMP",
          "TODAY",
          "USER",
          "CURRENT_USER",
          "SESSION_USER",
          "SYSTEM_USER",
          "CURRENT_ROLE",
          "CURRENT_SCHEMA",
          "CURRENT_CATALOG",
          "UTC_DATE",
          "UTC_TIME",
          "UTC_TIMESTAMP",
          "NEXTVAL",
          "CURRVAL",
          "ROW_START",
          "ROW_END");

  /** These repeat a table's integer primary key. */
  private static final Set<String> ROW_IDS = Set.of("_ROWID_", "_ROWID");

  /** The words that functions take as arguments, as in {@code CONVERT(x, SIGNED)}. */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("NFC NFD NFKC NFKD YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND"
                  + " NANOSECOND BIGINT BINARY BOOLEAN CHAR CHARACTER DATE DATETIME DEC DECIMAL DOUBLE"
                  + " FLOAT INET4 INET6 INT INTEGER JSON NCHAR NUMERIC NVARCHAR REAL SIGNED SMALLINT TEXT"
                  + " TIME TIMESTAMP TINYINT UNSIGNED UUID VARBINARY VARCHAR")
              .split(" ", -1));

  private final Pass pass;

  NameResolver(Pass pass) {
    this.pass = pass;
  }

  /** The value of a name that stands as an expression. */
  Value value(SqlIdentifier name, NameScope scope) throws SQLException {
    Value value = find(name, scope);
    if (value != null) {
      return value;
    }
    String word = last(name).toUpperCase(Locale.ROOT);
    if (BUILT_IN.contains(word) || (ROW_IDS.contains(word) && !hasProtectedKey(scope))) {
      return Value.PLAIN;
    }
    throw unknown(name, scope);
  }

  /** Whether a function's argument is no column but a unit, a type or a normal form. */
  boolean isKeyword(SqlIdentifier name, NameScope scope) throws SQLException {
    return name.isSimple()
        && !name.isComponentQuoted(0)
        && !pass.relations.isListed(last(name))
        && KEYWORDS.contains(last(name).toUpperCase(Locale.ROOT))
        && find(name, scope) == null;
  }

  /**
   * The value of a name, or null if it is not a column. A protected row as one value is refused.
   */
  @Nullable Value find(SqlIdentifier name, NameScope scope) throws SQLException {
    pass.budget.spend(scope.size());
    Source row = wholeRow(name, scope);
    if (row != null) {
      ProtectedColumn secret = row.secret();
      if (secret != null) {
        throw Errors.refused(
            secret + " is encrypted, and its whole row is used as one value",
            "Name the columns that you need, and combine them in the application.");
      }
      row.attributes()
          .forEach(
              column ->
                  pass.flow.plaintext(name, Reason.OPERATION, "a row", List.of(column.value())));
      return Value.PLAIN;
    }
    Attribute column = name.isStar() ? null : scope.column(name.names);
    if (column != null && !column.isUnknown()) {
      pass.found.references.put(name, column);
    } else if (column != null && name.isSimple()) {
      notUnderstood(name, "a name that cannot be resolved");
    }
    return column == null ? null : column.value();
  }

  /** Lets SQL that is not understood pass, unless the server may give it a meaning that is new. */
  void notUnderstood(SqlNode node, String what) throws SQLException {
    NewerServers.refuseUnknownSql(
        pass.session, what + " at character " + (pass.tree.span(node).start() + 1));
  }

  /**
   * The FROM item whose whole row an expression is: {@code t.*}, or on some databases just {@code
   * t}.
   */
  @Nullable Source wholeRow(SqlNode node, NameScope scope) throws SQLException {
    if (!(node instanceof SqlIdentifier name)) {
      return null;
    } else if (name.isStar()) {
      return name.names.size() == 1 ? null : scope.source(qualifier(name));
    } else if (!pass.has(Behavior.ROWS_ARE_VALUES)) {
      return null;
    }
    Source source = scope.source(name.names);
    Attribute column = source == null ? null : scope.column(name.names);
    return column == null || column.isUnknown() ? source : null;
  }

  /** The value of {@code (t).column}; null if the operand is no FROM item with such a column. */
  @Nullable Value field(SqlCall selection, NameScope scope) throws SQLException {
    Source row = wholeRow(selection.operand(0), scope);
    Attribute column = row == null ? null : scope.named(row.attributes(), fieldName(selection));
    if (column == null) {
      return null;
    }
    pass.found.forbidSplitting();
    return column.value();
  }

  String fieldName(SqlCall selection) {
    List<Token> tokens = pass.tree.tokens(selection);
    return tokens.get(tokens.size() - 1).value();
  }

  /** The name is left out of the message: a value with the wrong quotes would read as a name. */
  SQLException unknown(SqlNode name, NameScope scope) {
    ProtectedColumn secret = scope.secret();
    return pass.relations.perhapsStale(
        Errors.refused(
            "the name at character %d is not a column that the statement can see there, so it cannot be told from %s"
                .formatted(
                    pass.tree.span(name).start() + 1,
                    secret == null ? "an encrypted one" : "an encrypted one such as " + secret),
            "Check its spelling, its quotes and its table."));
  }

  static String last(SqlIdentifier name) {
    return name.names.get(name.names.size() - 1);
  }

  static List<String> qualifier(SqlIdentifier name) {
    return name.names.subList(0, name.names.size() - 1);
  }

  /** The last part of each name in a list. */
  static List<String> of(@Nullable SqlNodeList names) {
    return names == null
        ? List.of()
        : names.stream().map(name -> last((SqlIdentifier) name)).toList();
  }

  private static boolean hasProtectedKey(NameScope scope) {
    for (NameScope level = scope; level != null; level = level.outer()) {
      for (Attribute attribute : level.columns()) {
        Column column = attribute.column();
        if (column != null
            && attribute.value().secret() != null
            && column.is(Column.Trait.UNIQUE)
            && !column.type().isText()) {
          return true;
        }
      }
    }
    return false;
  }
}
