package io.formlock.jdbc.eval;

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

/**
 * Writing and reading dates by a pattern of the usual fields and punctuation.
 *
 * @param fields the database's fields beside Java's, with any that begins another after it
 * @param english whether months and days are known to be named in English
 * @param quotes whether a pattern can hold text in double quotes
 */
public record DatePatterns(List<String> fields, boolean english, boolean quotes) {
  /** The fields of TO_CHAR, whose numbers can be written in either case. */
  public static final List<String> TO_CHAR =
      List.of(
          "YYYY", "uuuu", "YY", "uu", "MM", "MM", "DDD", "DDD", "DD", "dd", "HH24", "HH", "MI",
          "mm", "SS", "ss", "Q", "Q", "Mon", "MMM", "FMMonth", "MMMM", "Dy", "EEE", "FMDay",
          "EEEE");

  public Expr write(Call call) throws SQLException {
    DateTimeFormatter format = translate(call).formatter();
    if (!call.argument(0).kind().isTemporal()) {
      throw call.unsupported();
    }
    return call.time(0).map(call.textType(), time -> format.format((LocalDateTime) time));
  }

  public Expr read(Call call) throws SQLException {
    Translation pattern = translate(call);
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

  private Translation translate(Call call) throws SQLException {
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
          && (!isName(fields.get(field + 1)) || english)) {
        previous = fields.get(field);
        format.appendPattern(fields.get(field + 1));
        javaFields.add(fields.get(field + 1));
      } else if ("-/.:, ".indexOf(rest.charAt(0)) >= 0) {
        previous = rest.substring(0, 1);
        format.appendLiteral(previous);
      } else if (quotes && rest.matches("\"[\\w ]+\".*")) {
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
