package io.formlock.jdbc.dialect.h2.eval;

import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.eval.RegexFunctions;
import io.formlock.jdbc.eval.Type;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** H2's regular expressions, which are Java's own. */
final class H2Regex implements RegexFunctions.Engine {

  static void addTo(FunctionTable table) {
    RegexFunctions regex = new RegexFunctions(new H2Regex());
    table.add(Operator.REGEXP, call -> regex.matches(call, false));
    table.add(Operator.REGEXP_IGNORING_CASE, call -> regex.matches(call, true));
    table.add(
        "REGEXP_LIKE",
        2,
        3,
        call -> regex.matches(call, RegexFunctions.flags(call, 2, "ic").endsWith("i")));
    table.add("REGEXP_SUBSTR", 2, 2, call -> regex.extract(call, false, null));
    table.add(
        "REGEXP_REPLACE",
        3,
        4,
        call -> regex.replace(call, RegexFunctions.flags(call, 3, "i").contains("i"), true));
  }

  @Override
  public boolean ignoresCase(Call call) {
    Type.Rules rules = call.argument(0).type().rules();
    return call.name().equals("REGEXP") && rules != null && !rules.type().isEmpty();
  }

  @Override
  public Pattern compile(Call call, String written, boolean ignoreCase) {
    int unicode = call.name().startsWith("REGEXP_") ? Pattern.UNICODE_CASE : 0;
    return Pattern.compile(written, unicode | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
  }

  @Override
  public void check(Call call, Pattern pattern, String text, boolean replacing) {}

  @Override
  public @Nullable String replacement(String written) {
    return written.contains("\\") ? null : written;
  }
}
