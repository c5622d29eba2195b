package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** Functions that look for one text in another. */
public final class SearchFunctions {
  private SearchFunctions() {}

  /** The arguments of a function that matches exactly. */
  public static List<Expr> exact(Call call, String signature) throws SQLException {
    Type type = Type.text(TypeKind.VARCHAR, call.coercion().rules(call.arguments()));
    if (call.env().has(ExpressionQuirk.SEARCH_FOLLOWS_LOOSE_COLLATION)
        && !call.env().collation(type).matchesExactly()) {
      throw call.env().unsupported(call.name() + "() under a collation that ignores case");
    }
    return call.converted(signature);
  }

  /** Finds a text in another, as {@link String#indexOf(String, int)} does. */
  public interface Finder {
    int find(String text, String sought, int from) throws SQLException;
  }

  /** Where the first argument is in the second, from the position that a third gives. */
  public static Expr locate(Call call, Finder finder) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        Type.INTEGER,
        exact(call, "tti"),
        v -> {
          String sought = (String) v[0];
          String text = (String) v[1];
          long start = v.length > 2 ? TextFunctions.position(v[2]) : 1;
          if (start < 1 || start > TextFunctions.length(env, text) + 1) {
            return 0L;
          }
          int from = TextFunctions.slice(env, text, 0, start - 1).length();
          int found = finder.find(text, sought, from);
          return found < 0 ? 0L : TextFunctions.length(env, text.substring(0, found)) + 1L;
        });
  }

  public static Expr replace(Call call) throws SQLException {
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

  public static Expr translate(Call call, boolean deletesUnpaired) throws SQLException {
    return Expr.strict(
        call.textType(),
        exact(call, "t"),
        v -> {
          List<Integer> from = ((String) v[1]).codePoints().boxed().toList();
          int[] to = ((String) v[2]).codePoints().toArray();
          if (!deletesUnpaired && to.length < from.size()) {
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

  public static List<String> split(String text, String separator) {
    return separator.isEmpty() ? List.of(text) : List.of(text.split(Pattern.quote(separator), -1));
  }
}
