package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.tree.FunctionCall;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** STRING_AGG, LISTAGG and GROUP_CONCAT. */
final class Concatenation implements Aggregate.Accumulator {
  private final Environment env;
  private final Expr text;
  private final SortKeys order;
  private final String separator;
  private final long mostBytes;

  /** Each row's sort keys, then its text. */
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  private long characters;

  private Concatenation(
      Environment env, Expr text, SortKeys order, String separator, long mostBytes) {
    this.env = env;
    this.text = text;
    this.order = order;
    this.separator = separator;
    this.mostBytes = mostBytes;
  }

  static Aggregate compile(Compiler compiler, FunctionCall node, Call call) throws SQLException {
    Environment env = call.env();
    int last = call.count() - 1;
    boolean separated =
        call.name().equals("GROUP_CONCAT") ? node.keywords.contains("SEPARATOR") : last > 0;
    List<Expr> parts = call.arguments().subList(0, separated ? last : last + 1);
    if (parts.isEmpty()
        || (parts.size() > 1
            && (node.distinct || !env.has(ExpressionQuirk.GROUP_CONCAT_JOINS_ARGUMENTS)))
        || node.orderBy.stream()
            .anyMatch(item -> SortKeys.undirected(item) instanceof SqlLiteral)) {
      throw call.unsupported();
    }
    String separator = separated ? call.word(last) : ",";
    Expr text = call.text(0);
    for (Expr part : parts.subList(1, parts.size())) {
      text = TextFunctions.join(call.with(text, part));
    }
    Expr joined = text;
    SortKeys order = new SortKeys(env);
    for (SqlNode item : node.orderBy) {
      order.add(compiler.compile(SortKeys.undirected(item)), item);
    }
    if (node.distinct && node.orderBy.isEmpty()) {
      // The databases find duplicates by sorting, and applications come to rely on that order.
      order.addAscending(call.argument(0));
    }
    long mostBytes = env.evaluation().mostJoinedBytes(env);
    Aggregate all =
        new Aggregate(
            call.textType(), () -> new Concatenation(env, joined, order, separator, mostBytes));
    return node.distinct ? all.distinct(env, List.of(call.argument(0))) : all;
  }

  @Override
  public long add() throws SQLException {
    Object value = text.get();
    if (value == null) {
      return 0;
    }
    @Nullable Object[] row = order.current(1);
    row[row.length - 1] = value;
    rows.add(row);
    characters += String.valueOf(value).length() + separator.length();
    return HeapSize.of(row);
  }

  @Override
  public @Nullable Object result() throws SQLException {
    order.sort(rows);
    env.meter().make(HeapSize.ofText(characters));
    String joined =
        rows.stream()
            .map(row -> String.valueOf(row[row.length - 1]))
            .collect(Collectors.joining(separator));
    if (3L * joined.length() > mostBytes
        && joined.getBytes(StandardCharsets.UTF_8).length > mostBytes) {
      throw env.unsupported("a GROUP_CONCAT that group_concat_max_len would cut");
    }
    return rows.isEmpty() ? null : joined;
  }
}
