package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.eval.PortableRegex;
import io.formlock.jdbc.eval.RegexFunctions;
import io.formlock.jdbc.eval.Type;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's regular expressions, and SIMILAR TO. */
final class PostgresRegex extends PortableRegex {

  private static final RegexFunctions FUNCTIONS = new RegexFunctions(new PostgresRegex());

  static void addTo(FunctionTable table) {
    table.add(Operator.REGEXP, call -> FUNCTIONS.matches(call, false));
    table.add(Operator.REGEXP_IGNORING_CASE, call -> FUNCTIONS.matches(call, true));
    table.add(Operator.SIMILAR_TO, PostgresRegex::similar);
    table.add(
        "REGEXP_LIKE",
        2,
        3,
        call -> FUNCTIONS.matches(call, RegexFunctions.flags(call, 2, "ic").endsWith("i")));
    table.add("REGEXP_SUBSTR", 2, 2, call -> extract(call, false));
    table.add("REGEXP_REPLACE", 3, 4, PostgresRegex::replace);
  }

  static Expr extract(Call call, boolean group) throws SQLException {
    requireOneWayToMatch(call);
    return FUNCTIONS.extract(call, group, null);
  }

  private static Expr replace(Call call) throws SQLException {
    String flags = RegexFunctions.flags(call, 3, "gi");
    requireOneWayToMatch(call);
    return FUNCTIONS.replace(call, flags.contains("i"), flags.contains("g"));
  }

  /** PostgreSQL takes the longest match where the others take the first alternative. */
  private static void requireOneWayToMatch(Call call) throws SQLException {
    if (call.word(1).matches("(?s).*([|]|\\)[*+?{]|[^\\\\]\\?.).*")) {
      throw call.unsupported();
    }
  }

  /** PostgreSQL's SIMILAR TO: a regular expression with the wildcards of LIKE. */
  private static Expr similar(Call call) throws SQLException {
    if (call.count() != 2) {
      throw call.unsupported();
    }
    Expr source =
        call.text(1)
            .map(
                call.textType(),
                value -> {
                  if (((String) value).matches("(?s).*(\\\\|\\[[^\\]]*[%_.^$]).*")) {
                    throw call.unsupported();
                  }
                  return "^(?:"
                      + ((String) value)
                          .replaceAll("[.^$]", "\\\\$0")
                          .replace("%", ".*")
                          .replace("_", ".")
                      + ")$";
                });
    return FUNCTIONS.matches(call.with(call.argument(0), source), false);
  }

  @Override
  public boolean ignoresCase(Call call) {
    Type.Rules rules = call.argument(0).type().rules();
    return call.name().equals("REGEXP") && rules != null && !rules.type().isEmpty();
  }

  @Override
  public @Nullable String replacement(String written) {
    return withBackslashes(written);
  }

  @Override
  protected boolean differs(String pattern, String text, boolean ignoreCase) {
    return ignoreCase && pattern.chars().anyMatch(c -> c > 0x7F);
  }
}
