package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.eval.ByteFunctions;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.ChoiceFunctions;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.eval.Like;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.SearchFunctions;
import io.formlock.jdbc.eval.TextFunctions;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;

/** The functions that are computed for PostgreSQL. */
final class PostgresFunctions {

  private PostgresFunctions() {}

  static FunctionTable table() {
    FunctionTable table =
        new FunctionTable("!?~~?\\*?|(NOT )?I?LIKE (ANY|SOME|ALL)|(NOT )?SIMILAR TO");
    table.add(Operator.LIKE, call -> like(call, false));
    table.add(Operator.LIKE_IGNORING_CASE, call -> like(call, true));
    table.add("INITCAP", 1, 1, PostgresFunctions::initcap);
    table.add(
        "LENGTH CHAR_LENGTH CHARACTER_LENGTH",
        1,
        1,
        call -> TextFunctions.characters(call, Type.INTEGER));
    table.add(
        "CONCAT", 1, FunctionTable.MANY, call -> TextFunctions.concat(printed(call), null, true));
    table.add(
        "CONCAT_WS",
        2,
        FunctionTable.MANY,
        call -> TextFunctions.concat(printed(call), call.text(0), true));
    table.add("SUBSTRING SUBSTR", 2, 3, PostgresFunctions::substring);
    table.add("LEFT", 2, 2, call -> TextFunctions.end(call, true, true));
    table.add("RIGHT", 2, 2, call -> TextFunctions.end(call, false, true));
    table.add(
        "BTRIM", 1, 2, call -> TextFunctions.trim(call, true, true, TextFunctions::eachCharacter));
    table.add("REVERSE", 1, 1, TextFunctions::reverse);
    table.add("CHR", 1, 1, call -> TextFunctions.character(call, call.textType()));
    table.add("OVERLAY", 3, 4, PostgresFunctions::overlay);
    table.add("OCTET_LENGTH", 1, 1, call -> ByteFunctions.length(call, Type.INTEGER, 1));
    table.add("BIT_LENGTH", 1, 1, call -> ByteFunctions.length(call, Type.INTEGER, 8));
    table.add(
        "ASCII",
        1,
        1,
        call -> ByteFunctions.ascii(call, Type.INTEGER, text -> text.codePointAt(0), 0L));
    table.add("MD5", 1, 1, call -> ByteFunctions.digest(call, call.textType(), "MD5"));
    table.add("POSITION", 2, 2, call -> SearchFunctions.locate(call, String::indexOf));
    table.add(
        "STRPOS",
        2,
        2,
        call ->
            SearchFunctions.locate(call.with(call.argument(1), call.argument(0)), String::indexOf));
    table.add("STARTS_WITH", 2, 2, PostgresFunctions::startsWith);
    table.add("TRANSLATE", 3, 3, call -> SearchFunctions.translate(call, true));
    table.add("SPLIT_PART", 3, 3, PostgresFunctions::splitPart);
    table.add("NULLIF", 2, 2, call -> ChoiceFunctions.nullIf(call, true));
    table.add("GREATEST", 1, FunctionTable.MANY, call -> ChoiceFunctions.extreme(call, 1, true));
    table.add("LEAST", 1, FunctionTable.MANY, call -> ChoiceFunctions.extreme(call, -1, true));
    table.add("ABS", 1, 1, call -> NumberFunctions.abs(call, type -> type));
    table.add("SIGN", 1, 1, PostgresFunctions::sign);
    table.add("TRUNC", 1, 2, call -> NumberFunctions.round(call, RoundingMode.DOWN));
    table.add("SQRT", 1, 1, call -> NumberFunctions.root(ofDoubles(call), false));
    table.add("POWER POW", 2, 2, call -> NumberFunctions.power(ofDoubles(call), false));
    TextFunctions.addTrims(table, TextFunctions::eachCharacter);
    TextFunctions.addPads(table, (call, fill, wanted, missing) -> fill);
    PostgresRegex.addTo(table);
    PostgresDates.addTo(table);
    return table;
  }

  private static Expr like(Call call, boolean ignoreCase) throws SQLException {
    Collation collation = Like.collation(call);
    return Like.compile(
        call,
        Like.escape(call, "\\"),
        text -> collation.foldForLike(ignoreCase ? collation.lower(text) : text),
        Like.DanglingEscape.FAILS);
  }

  /** CONCAT prints a truth value rather than casting it. */
  private static Call printed(Call call) {
    return call.with(
        call.arguments().stream()
            .map(
                part ->
                    part.kind() == TypeKind.BOOLEAN
                        ? part.map(call.textType(), v -> (Boolean) v ? "t" : "f")
                        : part)
            .toArray(Expr[]::new));
  }

  /** With a text in second place, it matches a regular expression. */
  private static Expr substring(Call call) throws SQLException {
    if (call.argument(1).kind().isText()) {
      return PostgresRegex.extract(call, true);
    }
    return TextFunctions.substring(
        call,
        (env, text, start, count) -> {
          if (count < 0) {
            throw env.failure("a substring's length is negative", "22011");
          }
          return TextFunctions.slice(env, text, start - 1, start - 1 + count);
        });
  }

  private static Expr startsWith(Call call) throws SQLException {
    return Expr.strict(
        Type.BOOLEAN,
        SearchFunctions.exact(call, "t"),
        v -> ((String) v[0]).startsWith((String) v[1]));
  }

  private static Expr sign(Call call) throws SQLException {
    Type type =
        call.argument(0).kind() == TypeKind.DECIMAL ? Type.of(TypeKind.DECIMAL) : Type.DOUBLE;
    return call.coercion().to(type, NumberFunctions.sign(call, Type.INTEGER));
  }

  /** A NUMERIC has functions of its own, which are not reproduced. */
  private static Call ofDoubles(Call call) throws SQLException {
    if (call.arguments().stream().anyMatch(each -> each.kind() == TypeKind.DECIMAL)) {
      throw call.unsupported();
    }
    return call;
  }

  /** Only for letters, spaces and hyphens, on which glibc and ICU agree where a word begins. */
  private static Expr initcap(Call call) throws SQLException {
    Collation collation = call.env().collation(call.textType());
    boolean asciiOnly = !collation.upper("é").equals("É");
    return call.text(0)
        .map(
            call.textType(),
            value -> {
              String text = (String) value;
              if (!text.matches(asciiOnly ? "[A-Za-z -]*" : "[A-Za-zÀ-ÖØ-Þà-öø-į -]*")) {
                throw call.unsupported();
              }
              StringBuilder words = new StringBuilder();
              for (int i = 0; i < text.length(); i++) {
                String letter = text.substring(i, i + 1);
                boolean first = i == 0 || !Character.isLetter(text.charAt(i - 1));
                words.append(first ? collation.upper(letter) : collation.lower(letter));
              }
              return words.toString();
            });
  }

  private static Expr overlay(Call call) throws SQLException {
    Environment env = call.env();
    return Expr.strict(
        call.textType(),
        call.converted("tti"),
        v -> {
          long start = TextFunctions.position(v[2]) - 1;
          if (start < 0) {
            throw env.failure("a substring's length is negative", "22011");
          }
          long count =
              v.length > 3
                  ? TextFunctions.position(v[3])
                  : TextFunctions.length(env, (String) v[1]);
          return TextFunctions.slice(env, (String) v[0], 0, start)
              + v[1]
              + TextFunctions.slice(env, (String) v[0], start + count, Integer.MAX_VALUE);
        });
  }

  private static Expr splitPart(Call call) throws SQLException {
    return Expr.strict(
        call.textType(),
        SearchFunctions.exact(call, "tti"),
        v -> {
          List<String> parts = SearchFunctions.split((String) v[0], (String) v[1]);
          long number = TextFunctions.position(v[2]);
          if (number == 0) {
            throw call.env().failure("a field's position is zero", "22023");
          }
          long index = number > 0 ? number - 1 : parts.size() + number;
          return index < 0 || index >= parts.size() ? "" : parts.get((int) index);
        });
  }
}
