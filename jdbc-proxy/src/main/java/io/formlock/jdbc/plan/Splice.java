package io.formlock.jdbc.plan;

import io.formlock.format.ValueType;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.resolve.InputRole;
import io.formlock.jdbc.resolve.StandIn;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.value.ColumnCodec;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What takes the place of the tokens from {@code first} up to {@code end}, which may be none. */
sealed interface Splice {
  int first();

  int end();

  /** The text for a script of the right shape; null if its literal cannot be sent as ciphertext. */
  @Nullable String text(LexedSql script) throws SQLException;

  /** Text that does not depend on any literal. */
  record Fixed(int first, int end, String replacement) implements Splice {
    @Override
    public String text(LexedSql script) {
      return replacement;
    }
  }

  /** A block's rewritten code, in place of the string that holds it. */
  record Body(int first, String replacement) implements Splice {
    @Override
    public int end() {
      return first + 1;
    }

    @Override
    public String text(LexedSql script) {
      return replacement;
    }
  }

  /**
   * A literal that is only tested. It gives way to a stand-in if it repeats an encrypted one.
   *
   * @param rivals the tokens of the literals that it may be compared with
   * @param encrypted the tokens of the first literals that are encrypted
   */
  record Masked(int first, StandIn standIn, List<Integer> rivals, List<Integer> encrypted)
      implements Splice {
    @Override
    public int end() {
      return first + 1;
    }

    @Override
    public String text(LexedSql script) {
      Token literal = script.tokens().get(first);
      if (!repeats(first, script)
          || rivals.stream().anyMatch(rival -> rival != first && repeats(rival, script))) {
        return literal.text();
      }
      List<String> constants = new ArrayList<>(standIn.constants());
      rivals.stream()
          .filter(rival -> rival != first)
          .forEach(rival -> constants.add(script.tokens().get(rival).value()));
      Object sent =
          standIn
              .against(constants)
              .of(
                  literal.kind() == Token.Kind.NUMBER
                      ? Double.valueOf(literal.value())
                      : literal.value());
      if (sent instanceof String text) {
        return Literals.string(text, script.session().syntax());
      }
      return sent == null ? literal.text() : sent.toString();
    }

    private boolean repeats(int token, LexedSql script) {
      String value = script.tokens().get(token).value().strip();
      return encrypted.stream()
          .anyMatch(other -> script.tokens().get(other).value().strip().equalsIgnoreCase(value));
    }
  }

  /** A literal that is encrypted. There is a codec for each column that it meets. */
  record Encrypted(
      int first,
      int end,
      Literal.Type type,
      Parameter.Encrypted how,
      Map<ProtectedColumn, ColumnCodec> codecs)
      implements Splice {
    private static final int INTEGER_DIGITS = 10;
    private static final DateTimeFormatter DAY =
        DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final DateTimeFormatter DAY_AND_TIME =
        new DateTimeFormatterBuilder()
            .append(DAY)
            .appendPattern("[[ ]['T']H:m[:s]]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    @Override
    public @Nullable String text(LexedSql script) throws SQLException {
      Syntax syntax = script.session().syntax();
      Object value = value(script.tokens().subList(first, end));
      if (!how.array()) {
        String stored = encrypt(value, script);
        return stored == null ? null : print(stored, value, script);
      }
      String stored =
          value instanceof String text
              ? how.encryptArrayText(text, this::codec, script.catalog().collations())
              : null;
      return stored == null ? null : Literals.string(stored, syntax);
    }

    private String print(String stored, Object value, LexedSql script) {
      Syntax syntax = script.session().syntax();
      ValueType held = how.column().format().traits().stored().type();
      if (!(type == Literal.Type.DATE && held == ValueType.DATE)
          && !(type == Literal.Type.TIMESTAMP && held == ValueType.TIMESTAMP)) {
        boolean typesParameters =
            script.session().dialect().values().has(ValueHabit.LITERALS_TYPE_PARAMETERS);
        String literal =
            codec(how.column())
                .literal(
                    typesParameters ? asLongAs(value, stored) : stored, value, syntax::literal);
        // H2 would take a small ciphertext, and the parameters beside it, for an INTEGER.
        boolean narrow =
            typesParameters
                && type == Literal.Type.NUMBER
                && how.column().column().type().jdbcType() == Types.BIGINT
                && stored.length() <= INTEGER_DIGITS;
        return narrow ? "CAST(" + literal + " AS BIGINT)" : literal;
      }
      // The keyword or the braces stay, since MariaDB gives DATE '..' and {d '..'} different types.
      StringBuilder text = new StringBuilder();
      for (Token token : script.tokens().subList(first, end)) {
        text.append(
            LexedSql.isLiteral(token) ? " " + Literals.string(stored, syntax) : token.text());
      }
      return text.toString();
    }

    /**
     * H2 cuts the parameter in {@code ARRAY[?, 'x']} to the literal's length, even a stand-in's.
     */
    private String asLongAs(Object value, String stored) {
      if (!(value instanceof String text) || !stored.equals("?")) {
        return stored;
      }
      String longer = "?".repeat(Math.max(1, text.length()));
      return how.role() != InputRole.SEARCH
              || how.column().format().acceptsStored(longer)
              || how.column().cipher().passes(longer)
          ? stored
          : longer;
    }

    private @Nullable String encrypt(Object value, LexedSql script) throws SQLException {
      return how.encrypt(value, this::codec, script.catalog().collations());
    }

    private ColumnCodec codec(ProtectedColumn column) {
      return Objects.requireNonNull(codecs.get(column));
    }

    /** The literal's value. Its tokens can include signs, a keyword and braces. */
    private Object value(List<Token> tokens) throws SQLException {
      String text = "";
      boolean negative = false;
      for (Token token : tokens) {
        negative ^= token.is("-");
        text = LexedSql.isLiteral(token) ? token.value() : text;
      }
      try {
        return switch (type) {
          case NUMBER -> negative ? new BigDecimal(text).negate() : new BigDecimal(text);
          case DATE -> LocalDate.parse(text.strip(), DAY);
          case TIMESTAMP -> LocalDateTime.parse(text.strip(), DAY_AND_TIME);
          default -> text;
        };
      } catch (DateTimeException | NumberFormatException e) {
        // The exception quotes the value, so it is not the cause.
        throw Errors.invalidValue(
            how.columns().get(0).toString(),
            "a " + type + " literal cannot be read",
            "Write a date as YYYY-MM-DD and a time as hh:mm:ss, without a zone.");
      }
    }
  }
}
