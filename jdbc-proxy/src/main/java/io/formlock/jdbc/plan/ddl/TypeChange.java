package io.formlock.jdbc.plan.ddl;

import io.formlock.format.Traits;
import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.plan.token.NamedTable;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.policy.FieldDefinition;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A new type for a protected column. It must hold every ciphertext that the old one can, unchanged.
 */
record TypeChange(NamedTable table, String column, Semantics semantics) {
  /** In characters that are sure to fit: MySQL's TEXT types count bytes, of up to four each. */
  private static final Map<String, Integer> LONG_TEXT =
      Map.of("TINYTEXT", 63, "TEXT", 16_383, "MEDIUMTEXT", 4_194_303, "LONGTEXT", Column.UNLIMITED);

  private static final Set<String> TEXT =
      Tokens.of("VARCHAR NVARCHAR VARCHAR2 CHAR CHARACTER NCHAR");
  private static final Set<String> DECIMALS = Tokens.of("NUMERIC DECIMAL DEC");
  private static final Map<String, Integer> INTEGER_BITS =
      Map.of(
          "TINYINT",
          8,
          "SMALLINT",
          16,
          "INT2",
          16,
          "MEDIUMINT",
          24,
          "INT",
          32,
          "INTEGER",
          32,
          "INT4",
          32,
          "BIGINT",
          64,
          "INT8",
          64);
  private static final Pattern BINARY_COLLATION = Pattern.compile("(?i).*_bin|C|POSIX|ucs_basic");

  /** Checks a definition that starts with the new type. */
  void check(Tokens definition) throws SQLException {
    Optional<Column.Type> old = table.column(column).map(Column::type);
    if (old.isPresent() && !holds(definition, old.get())) {
      throw refusal(
          "its new type may be narrower than " + old.get().declared() + " or of another kind");
    }
    checkText(definition);
  }

  /** Checks the character set and the collation that a definition names. */
  void checkText(Tokens definition) throws SQLException {
    Column.Type old =
        table.column(column).map(Column::type).filter(Column.Type::isText).orElse(null);
    if (old == null) {
      return;
    }
    String charset =
        after(definition, "CHARSET")
            + (definition.has("CHARACTER") ? after(definition, "SET") : "");
    if (!charset.isEmpty()
        && !charset.equalsIgnoreCase("utf8mb4")
        && !charset.equalsIgnoreCase(old.charset())) {
      throw refusal("its new character set may lack some of its characters");
    }
    String collation = after(definition, "COLLATE");
    // A definition that names no collation gets the table's, which on MySQL is usually loose.
    boolean staysStrict =
        collation.isEmpty()
            ? !semantics.has(Behavior.RETYPING_RESETS_COLLATION)
            : collation.equalsIgnoreCase(old.collation())
                || BINARY_COLLATION.matcher(collation).matches();
    FieldDefinition field = Objects.requireNonNull(table.field(column));
    if (!old.loose()
        && !staysStrict
        && field.format().traits().looseMatch() != Traits.LooseMatch.SAFE) {
      throw table.refusal(
          column,
          "its new collation may equate ciphertexts that now differ",
          "Name its present collation, " + old.collation() + ", in the definition.");
    }
  }

  /** Checks PostgreSQL's USING, which may be the column itself, cast at most to such a type. */
  void checkConversion(Tokens using) throws SQLException {
    Tokens value =
        using.is(0, "(") && using.closing(0) == using.size() - 1 ? using.inside(0) : using;
    boolean cast =
        value.is(1, "::")
            && value.from(2).tokens().stream()
                .noneMatch(
                    token -> token.kind() == Token.Kind.SYMBOL && !"(,)".contains(token.text()));
    if (!value.name(0).equalsIgnoreCase(column) || (value.size() > 1 && !cast)) {
      throw refusal("USING would change its ciphertext");
    } else if (cast) {
      check(value.from(2));
    }
  }

  private boolean holds(Tokens definition, Column.Type old) {
    String name = definition.at(0);
    boolean varying = name.contains("VAR") || definition.is(1, "VARYING");
    Tokens arguments = definition.inside(definition.skip(1, "VARYING"));
    int size = number(arguments, 0, Column.UNLIMITED);
    if (old.isText() && LONG_TEXT.containsKey(name)) {
      return !semantics.has(Behavior.TEXT_TYPES_ARE_LIMITED)
          || name.equalsIgnoreCase(old.name())
          || LONG_TEXT.get(name) >= old.width();
    } else if (old.isText() && TEXT.contains(name)) {
      Traits traits = Objects.requireNonNull(table.field(column)).format().traits();
      boolean padsSafely = varying || old.padded() || !traits.stored().canEndInSpace();
      return padsSafely && number(arguments, 0, varying ? Column.UNLIMITED : 1) >= old.width();
    }
    return switch (old.jdbcType()) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> {
        int bits = INTEGER_BITS.getOrDefault(name, 0);
        boolean unsigned = definition.has("UNSIGNED") || definition.has("ZEROFILL");
        yield unsigned == old.unsigned() ? bits >= old.width() : !unsigned && bits > old.width();
      }
      case Types.NUMERIC ->
          DECIMALS.contains(name)
              && (size == Column.UNLIMITED
                  ? semantics.has(Behavior.BARE_NUMERIC_KEEPS_FRACTIONS)
                  : size >= old.width() && number(arguments, 2, 0) == old.scale());
      case Types.TIMESTAMP ->
          name.equalsIgnoreCase(old.name())
              && !definition.has("WITH")
              && number(arguments, 0, semantics.defaultFractionDigits()) >= old.scale();
      case Types.BINARY -> name.equalsIgnoreCase(old.name()) && size == old.width();
      default ->
          name.equalsIgnoreCase(old.name()) && (arguments.size() == 0 || size >= old.width());
    };
  }

  private static int number(Tokens arguments, int index, int absent) {
    return arguments.is(index, Token.Kind.NUMBER)
        ? new BigDecimal(arguments.get(index).value())
            .min(BigDecimal.valueOf(Column.UNLIMITED))
            .intValue()
        : absent;
  }

  private static String after(Tokens definition, String keyword) {
    int index = definition.findOutside(0, Set.of(keyword)) + 1;
    return index < definition.size() ? definition.get(definition.afterName(index) - 1).value() : "";
  }

  private SQLException refusal(String problem) {
    return table.refusal(
        column,
        problem + ", and a ciphertext that the database alters is lost",
        "Widen it only, or add a column to the same field, copy the values through the application and drop this one.");
  }
}
