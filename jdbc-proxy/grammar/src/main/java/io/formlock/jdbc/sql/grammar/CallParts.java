package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Opaque;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Collects the parts of a function call. */
final class CallParts {
  private final SqlIdentifier name;
  private final List<SqlNode> arguments = new ArrayList<>();
  private final List<String> keywords = new ArrayList<>();
  boolean escaped;
  boolean distinct;
  SqlNodeList orderBy = ParserBase.list();
  @Nullable SqlNode filter;
  String nullTreatment = "";
  @Nullable SqlNode over;

  CallParts(SqlIdentifier name) {
    this.name = name;
  }

  boolean isNamed(String function) {
    return name.isSimple() && name.getSimple().equalsIgnoreCase(function);
  }

  void add(String keyword, SqlNode argument) {
    keywords.add(keyword);
    arguments.add(argument);
  }

  /** Forgets what was read between the parentheses. */
  void replaceArguments(Opaque all) {
    keywords.clear();
    arguments.clear();
    distinct = false;
    orderBy = ParserBase.list();
    add("", all);
  }

  FunctionCall build(SqlParserPos position) {
    return new FunctionCall(
        position,
        name,
        escaped,
        distinct,
        ParserBase.list(arguments),
        List.copyOf(keywords),
        orderBy,
        filter,
        nullTreatment,
        over);
  }
}
