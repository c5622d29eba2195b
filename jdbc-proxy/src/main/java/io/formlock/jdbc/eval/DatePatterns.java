package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.H2;
import static io.formlock.jdbc.eval.Functions.MY;
import static io.formlock.jdbc.eval.Functions.PG;
import static io.formlock.jdbc.eval.Functions.PG_H2;

import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writing and reading dates by a pattern of the usual fields and punctuation. */
final class DatePatterns {
  /** Each database's fields beside Java's, with any that begins another after it. */
  private static final List<String> TO_CHAR =
      List.of(
          "YYYY", "uuuu", "YY", "uu", "MM", "MM", "DDD", "DDD", "DD", "dd", "HH24", "HH", "MI",
          "mm", "SS", "ss", "Q", "Q", "Mon", "MMM", "FMMonth", "MMMM", "Dy", "EEE", "FMDay",
          "EEEE");

  private static final List<String> DATE_FORMAT =
      List.of(
          "%Y",
          "uuuu",
          "%y",
          "uu",
          "%m",
          "MM",
          "%c",
          "M",
          "%d",
          "dd",
          "%e",
          "d",
          "%j",
          "DDD",
          "%H",
          "HH",
          "%i",
          "mm",
          "%s",
          "ss",
          "%S",
          "ss",
          "%T",
          "HH:mm:ss",
          "%M",
          "MMMM",
          "%b",
          "MMM",
          "%W",
          "EEEE",
          "%a",
          "EEE");
  private static final List<String> JAVA =
      List.of(
          "yyyy", "uuuu", "yy", "uu", "MM", "MM", "dd", "dd", "HH", "HH", "mm", "mm", "ss", "ss");

  private DatePatterns() {}

  static void define(Functions functions) {
    functions.add(PG_H2, "TO_CHAR", 2, 2, call -> write(call, TO_CHAR));
    functions.add(MY, "DATE_FORMAT", 2, 2, call -> write(call, DATE_FORMAT));
    functions.add(MY, "MONTHNAME", 1, 1, call -> write(withPattern(call, "%M"), DATE_FORMAT));
    functions.add(MY, "DAYNAME", 1, 1, call -> write(withPattern(call, "%W"), DATE_FORMAT));
    functions.add(MY, "TO_CHAR", 2, 2, call -> write(call, TO_CHAR));
    functions.add(H2, "FORMATDATETIME", 2, 2, call -> write(call, JAVA));
    functions.add(PG, "TO_DATE", 2, 2, call -> read(call, TO_CHAR));
    functions.add(MY, "STR_TO_DATE", 2, 2, call -> read(call, DATE_FORMAT));
  }

  private static Call withPattern(Call call, String pattern) {
    return call.with(call.argument(0), Expr.constant(Type.of(TypeKind.UNTYPED), pattern));
  }

  /** H2 names months and days in its own locale, and MariaDB by a setting. */
  private static boolean namesInEnglish(Call call) throws SQLException {
    return call.env().isPostgres()
        || (call.env().isMysql()
            && !call.name().equals("TO_CHAR")
            && call.env().setting("english").equals("1"));
  }

  private static Expr write(Call call, List<String> fields) throws SQLException {
    DateTimeFormatter format = translate(call, fields).formatter();
    if (!call.argument(0).kind().isTemporal()) {
      throw call.unsupported();
    }
    return call.time(0).map(call.textType(), time -> format.format((LocalDateTime) time));
  }

  private static Expr read(Call call, List<String> fields) throws SQLException {
    Translation pattern = translate(call, fields);
    if (!pattern.javaFields().contains("uuuu")
        || pattern.javaFields().stream().anyMatch(field -> field.startsWith("HH"))) {
      throw call.unsupported();
    }
    DateTimeFormatter format = pattern.formatter();
    return call.text(0)
        .map(
            Type.DATE,
            text -> {
              try {
                return LocalDate.parse(
                    (String) text, format.withResolverStyle(ResolverStyle.STRICT));
              } catch (DateTimeException quotesTheValue) {
                throw call.unsupported();
              }
            });
  }

  /** A database's pattern in Java's terms, and the fields that it has. */
  private record Translation(DateTimeFormatter formatter, List<String> javaFields) {}

  private static Translation translate(Call call, List<String> fields) throws SQLException {
    boolean anyCase = fields.equals(TO_CHAR);
    String rest = call.word(1);
    var format = new DateTimeFormatterBuilder();
    List<String> javaFields = new ArrayList<>();
    String previous = "";
    while (!rest.isEmpty()) {
      int field = 0;
      while (field < fields.size()
          && !rest.regionMatches(
              anyCase && !isName(fields.get(field + 1)),
              0,
              fields.get(field),
              0,
              fields.get(field).length())) {
        field += 2;
      }
      // A field that is repeated may be another one, as MMMM and SSSS are.
      if (field < fields.size()
          && !previous.regionMatches(true, previous.length() - 1, rest, 0, 1)
          && (!isName(fields.get(field + 1)) || namesInEnglish(call))) {
        previous = fields.get(field);
        format.appendPattern(fields.get(field + 1));
        javaFields.add(fields.get(field + 1));
      } else if ("-/.:, ".indexOf(rest.charAt(0)) >= 0) {
        previous = rest.substring(0, 1);
        format.appendLiteral(previous);
      } else if (anyCase && !call.env().isMysql() && rest.matches("\"[\\w ]+\".*")) {
        previous = rest.substring(0, rest.indexOf('"', 1) + 1);
        format.appendLiteral(previous.substring(1, previous.length() - 1));
      } else {
        throw call.env()
            .unsupported("a date pattern with more than the usual fields and punctuation");
      }
      rest = rest.substring(previous.length());
    }
    if (previous.isEmpty()) {
      throw call.unsupported();
    }
    return new Translation(format.toFormatter(Locale.ENGLISH), javaFields);
  }

  private static boolean isName(String javaField) {
    return javaField.startsWith("MMM") || javaField.startsWith("EEE");
  }
}
