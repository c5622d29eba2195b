package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Collects the clauses that end a query, an UPDATE or a DELETE. */
final class Tail {
  final List<SqlNode> extras = new ArrayList<>();
  SqlNodeList orderBy = ParserBase.list();
  @Nullable SqlParserPos orderClause;
  @Nullable SqlNode offset;
  @Nullable SqlNode fetch;
  boolean withTies;
  boolean percent;
  @Nullable Opaque into;
  private @Nullable SqlParserPos pagingClause;
  private @Nullable SqlParserPos lockingClause;

  void addPaging(SqlParserPos clause) throws ParseException {
    pagingClause = extend(pagingClause, clause);
  }

  void addLocking(SqlParserPos clause) throws ParseException {
    lockingClause = extend(lockingClause, clause);
  }

  private static SqlParserPos extend(@Nullable SqlParserPos earlier, SqlParserPos clause)
      throws ParseException {
    ParserBase.require(earlier == null || earlier.getEndColumnNum() + 1 == clause.getColumnNum());
    return earlier == null ? clause : earlier.plus(clause);
  }

  /** The query with these clauses, which together stand at {@code position}. */
  SqlNode around(SqlNode query, SqlParserPos position) throws ParseException {
    SqlNode body = query;
    if (into != null) {
      if (!(query instanceof Select select) || select.into != null) {
        throw new ParseException();
      }
      body = new Select(select, select.distinctOn, select.top, into, select.rollup);
    } else if (orderClause == null
        && pagingClause == null
        && lockingClause == null
        && extras.isEmpty()) {
      return query;
    }
    SqlOrderBy standard = new SqlOrderBy(position, body, orderBy, offset, fetch);
    return new Ordered(
        standard,
        withTies,
        percent,
        ParserBase.list(extras),
        orderClause,
        pagingClause,
        lockingClause);
  }

  /** The opaque clauses of an UPDATE or DELETE, which has no place for those of a query. */
  SqlNodeList extrasOfWrite(@Nullable Opaque top) throws ParseException {
    ParserBase.require(offset == null && into == null && !withTies && !percent);
    if (top != null) {
      extras.add(0, top);
    }
    return ParserBase.list(extras);
  }
}
