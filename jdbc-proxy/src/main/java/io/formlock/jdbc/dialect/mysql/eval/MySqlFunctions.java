package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.dialect.mariadb.eval.MariaDbFunctions;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.ChoiceFunctions;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.RegexFunctions;
import io.formlock.jdbc.eval.SearchFunctions;
import io.formlock.jdbc.eval.TextFunctions;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.sql.SQLException;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The functions that are computed for MySQL: MariaDB's, with these changes. */
final class MySqlFunctions {

  private MySqlFunctions() {}

  static FunctionTable table(MySqlNumbers numbers) {
    FunctionTable table = MariaDbFunctions.table(numbers);
    table.remove("NVL NVL2 TO_CHAR");
    RegexFunctions regex = new RegexFunctions(new MySqlRegex());
    table.add(Operator.REGEXP, call -> regex.matches(call, false));
    table.add(
        "REGEXP_LIKE",
        2,
        3,
        call -> regex.matches(call, !RegexFunctions.flags(call, 2, "i").isEmpty()));
    table.add(
        "YEAR",
        1,
        1,
        call ->
            call.time(0).map(MySqlResults.YEAR, time -> (long) ((LocalDateTime) time).getYear()));
    table.add("ABS", 1, 1, call -> NumberFunctions.abs(call, numbers::sameSign));
    table.add("NULLIF", 2, 2, MySqlFunctions::nullIf);
    table.add("REGEXP_SUBSTR", 2, 2, call -> regex.extract(call, false, null));
    table.add("REGEXP_REPLACE", 3, 3, call -> regex.replace(call, false, true));
    table.add("POSITION", 2, 2, MySqlFunctions::locate);
    table.add("LOCATE", 2, 3, MySqlFunctions::locate);
    table.add("INSTR", 2, 2, call -> locate(call.with(call.argument(1), call.argument(0))));
    TextFunctions.addPads(table, MySqlFunctions::fill);
    return table;
  }

  /** Releases differ on padding with nothing. */
  private static @Nullable String fill(Call call, String fill, long wanted, long missing)
      throws SQLException {
    if (fill.isEmpty() && missing > 0) {
      throw call.unsupported();
    }
    return wanted < 0 ? null : fill;
  }

  /** Of a date, a time or a year it gives a text. */
  private static Expr nullIf(Call call) throws SQLException {
    Expr result = ChoiceFunctions.nullIf(call, false);
    return result.kind().isTemporal() || result.type().isYear()
        ? call.coercion().text(result)
        : result;
  }

  private static Expr locate(Call call) throws SQLException {
    Collation collation = call.env().collation(call.textType());
    Release release = Release.of(call.env());
    SearchFunctions.Finder finder =
        (text, sought, from) -> {
          boolean plain = (text + sought).chars().allMatch(c -> c >= ' ' && c <= '~');
          if (plain || (release == Release.EIGHT && (from == 0 || !sought.isEmpty()))) {
            return MariaDbFunctions.collated(call, collation, text, sought, from);
          } else if (release != Release.NINE_SIX) {
            throw call.unsupported();
          }
          return amongWeights(call, collation, text, sought, from);
        };
    return SearchFunctions.locate(call, finder).as(Type.of(TypeKind.BIGINT, 10, 0));
  }

  /** The newer releases seek the one text's weights among the other's, so that e is found in é. */
  private static int amongWeights(
      Call call, Collation collation, String text, String sought, int from) throws SQLException {
    String wanted = weights(collation, sought);
    String rest = weights(collation, text.substring(from));
    int found = rest.indexOf(wanted);
    int at = from;
    StringBuilder before = new StringBuilder();
    for (int c : text.substring(from).codePoints().toArray()) {
      String weight = weights(collation, Character.toString(c));
      if (weight.isEmpty()) {
        throw call.unsupported();
      }
      at += before.length() < found ? Character.charCount(c) : 0;
      if (before.length() < found && before.length() + weight.length() > found) {
        throw call.unsupported(); // The match begins inside a ligature.
      }
      before.append(weight);
    }
    // Weights on several levels are not those of each character in turn.
    if (!rest.contentEquals(before)
        || !weights(collation, "ab").equals(weights(collation, "a") + weights(collation, "b"))) {
      throw call.unsupported();
    }
    return found < 0 ? -1 : at;
  }

  /** A text's key, taken before another character so that spaces are not dropped as padding. */
  private static String weights(Collation collation, String text) throws SQLException {
    String key = collation.key(text + "|");
    return key.substring(0, key.length() - collation.key("|").length());
  }
}
