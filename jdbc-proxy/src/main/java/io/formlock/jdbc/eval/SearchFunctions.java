package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.H2_MY;
import static io.formlock.jdbc.eval.Functions.MY;
import static io.formlock.jdbc.eval.Functions.PG;
import static io.formlock.jdbc.eval.Functions.PG_H2;

import io.formlock.jdbc.collation.Collation;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** Functions that look for one text in another. */
final class SearchFunctions {
  private SearchFunctions() {}

  static void define(Functions functions) {
    functions.add(ALL, "POSITION", 2, 2, SearchFunctions::locate);
    functions.add(H2_MY, "LOCATE", 2, 3, SearchFunctions::locate);
    functions.add(
        H2_MY, "INSTR", 2, 2, call -> locate(call.with(call.argument(1), call.argument(0))));
    functions.add(
        PG, "STRPOS", 2, 2, call -> locate(call.with(call.argument(1), call.argument(0))));
    functions.add(
        PG,
        "STARTS_WITH",
        2,
        2,
        call ->
            Expr.strict(
                Type.BOOLEAN, exact(call, "t"), v -> ((String) v[0]).startsWith((String) v[1])));
    functions.add(ALL, "REPLACE", 2, 3, SearchFunctions::replace);
    functions.add(PG_H2, "TRANSLATE", 3, 3, SearchFunctions::translate);
    functions.add(PG, "SPLIT_PART", 3, 3, SearchFunctions::splitPart);
    functions.add(MY, "SUBSTRING_INDEX", 3, 3, SearchFunctions::substringIndex);
    functions.add(MY, "STRCMP", 2, 2, SearchFunctions::strcmp);
  }

  /** The arguments of a function that matches exactly. PostgreSQL's do not, under a loose type. */
  static List<Expr> exact(Call call, String signature) throws SQLException {
    Type type = Type.text(TypeKind.VARCHAR, call.coercion().rules(call.arguments()));
    if (call.env().isPostgres() && !call.env().collation(type).matchesExactly()) {
      throw call.env().unsupported(call.name() + "() under a collation that ignores case");
    }
    return call.converted(signature);
  }

  private static Expr locate(Call call) throws SQLException {
    Environment env = call.env();
    Collation collation = env.isMysql() ? env.collation(call.textType()) : null;
    return Expr.strict(
        Type.INTEGER,
        exact(call, "tti"),
        v -> {
          String sought = (String) v[0];
          String text = (String) v[1];
          long start = v.length > 2 ? TextFunctions.position(v[2]) : 1;
          if (start < 1 && env.isH2()) {
            throw call.unsupported();
          } else if (start < 1 || start > TextFunctions.length(env, text) + 1) {
            return 0L;
          }
          int from = TextFunctions.slice(env, text, 0, start - 1).length();
          int found =
              collation == null
                  ? text.indexOf(sought, from)
                  : collated(call, collation, text, sought, from);
          return found < 0 ? 0L : TextFunctions.length(env, text.substring(0, found)) + 1L;
        });
  }

  /** MariaDB compares the sought text with each stretch that has as many bytes. */
  private static int collated(Call call, Collation collation, String text, String sought, int from)
      throws SQLException {
    boolean utf8 = collation.name().startsWith("utf8");
    if (!utf8 && !collation.name().startsWith("latin1") && !collation.name().startsWith("ascii")) {
      throw call.unsupported();
    }
    int size = utf8 ? sought.getBytes(StandardCharsets.UTF_8).length : sought.length();
    String key = collation.key(sought + "|");
    for (int start = from; start < text.length(); start = text.offsetByCodePoints(start, 1)) {
      int end = start;
      int bytes = 0;
      while (bytes < size && end < text.length()) {
        int c = text.codePointAt(end);
        bytes += !utf8 || c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
        end += Character.charCount(c);
      }
      if (bytes == size && collation.key(text.substring(start, end) + "|").equals(key)) {
        return start;
      }
    }
    return sought.isEmpty() ? from : -1;
  }

  private static Expr replace(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        exact(call, "t"),
        v -> {
          String text = (String) v[0];
          String replacement = v.length > 2 ? (String) v[2] : "";
          if (((String) v[1]).isEmpty()) {
            return text;
          }
          TextFunctions.bounded(
              call,
              (long) (text.length() / ((String) v[1]).length())
                  * (replacement.length() - ((String) v[1]).length()));
          return text.replace((String) v[1], replacement);
        });
  }

  private static Expr translate(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        exact(call, "t"),
        v -> {
          List<Integer> from = ((String) v[1]).codePoints().boxed().toList();
          int[] to = ((String) v[2]).codePoints().toArray();
          if (call.env().isH2() && to.length < from.size()) {
            throw call.unsupported();
          }
          StringBuilder translated = new StringBuilder();
          for (int c : ((String) v[0]).codePoints().toArray()) {
            int index = from.indexOf(c);
            if (index < to.length) {
              translated.appendCodePoint(index < 0 ? c : to[index]);
            }
          }
          return translated.toString();
        });
  }

  private static List<String> split(String text, String separator) {
    return separator.isEmpty() ? List.of(text) : List.of(text.split(Pattern.quote(separator), -1));
  }

  private static Expr splitPart(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        exact(call, "tti"),
        v -> {
          List<String> parts = split((String) v[0], (String) v[1]);
          long number = TextFunctions.position(v[2]);
          if (number == 0) {
            throw call.env().failure("a field's position is zero", "22023");
          }
          long index = number > 0 ? number - 1 : parts.size() + number;
          return index < 0 || index >= parts.size() ? "" : parts.get((int) index);
        });
  }

  private static Expr substringIndex(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        call.converted("tti"),
        v -> {
          String separator = (String) v[1];
          List<String> parts = split((String) v[0], separator);
          long count = TextFunctions.position(v[2]);
          int kept = separator.isEmpty() ? 0 : (int) Math.min(Math.abs(count), parts.size());
          return String.join(
              separator,
              count > 0
                  ? parts.subList(0, kept)
                  : parts.subList(parts.size() - kept, parts.size()));
        });
  }

  private static Expr strcmp(Call call) throws SQLException {
    Ordering ordering = new Ordering(call.env(), call.textType());
    return Expr.strict(
        Type.of(TypeKind.INTEGER, 1, 0),
        call.converted("t"),
        v -> (long) Integer.signum(ordering.compare(v[0], v[1])));
  }
}
