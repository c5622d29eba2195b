package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * SQL that the database runs out of the driver's sight: in routines, in blocks and in strings. It
 * cannot be rewritten, so it passes only if it leaves protected columns alone.
 */
public final class EmbeddedSql {
  static final String CREATE_DIRECTLY =
      "Code in the database sees only ciphertext. If that is right for this code, create it through the database's own driver.";

  private static final int MAX_STRING_DEPTH = 8;
  private static final Set<String> ROUTINES =
      Tokens.of("FUNCTION PROCEDURE TRIGGER EVENT ALIAS PACKAGE RULE");
  private static final Set<String> AFTER_BEGIN_OF_TRANSACTION =
      Tokens.of("WORK TRANSACTION ISOLATION READ DEFERRABLE");
  private static final Set<String> BLOCKS = Tokens.of("IF CASE LOOP WHILE REPEAT FOR");

  static final Set<String> RUNS_TEXT = Tokens.of("EXECUTE PREPARE");
  static final Set<String> STARTS_SQL =
      Tokens.of("SELECT INSERT REPLACE UPDATE DELETE MERGE TABLE COPY ALTER CREATE CALL PERFORM");

  /** Functions that are known to take a query or a table's name, and so must be given literals. */
  private static final Set<String> TAKE_SQL =
      Tokens.of(
          "QUERY_TO_XML QUERY_TO_XML_AND_XMLSCHEMA TABLE_TO_XML TABLE_TO_XML_AND_XMLSCHEMA DBLINK"
              + " DBLINK_EXEC DBLINK_OPEN DBLINK_SEND_QUERY CROSSTAB CONNECTBY TS_STAT CSVWRITE");

  /** Functions that read tables which they do not name. */
  private static final Set<String> READ_ANY_TABLE =
      Tokens.of(
          "SCHEMA_TO_XML SCHEMA_TO_XML_AND_XMLSCHEMA DATABASE_TO_XML DATABASE_TO_XML_AND_XMLSCHEMA");

  private static final Set<String> IN_CONSTANT_ARGUMENTS =
      Tokens.of(", :: TRUE FALSE NULL TEXT REGCLASS");

  private EmbeddedSql() {}

  /** Whether the statement defines a routine or is a block. */
  public static boolean isRoutine(Tokens statement, Semantics semantics) {
    return (DdlHead.isDefinition(statement)
            && !statement.is(0, "DROP")
            && statement.isAny(DdlHead.objectAt(statement), ROUTINES))
        || (semantics.has(Behavior.DO_RUNS_CODE) && statement.is(0, "DO"))
        || (semantics.has(Behavior.COMPOUND_STATEMENTS)
            && (beginsBlock(statement)
                || statement.is(0, "DECLARE")
                || statement.isAny(0, BLOCKS)
                || statement.is(1, ":")));
  }

  /** Whether BEGIN opens one of MariaDB's blocks, and not a transaction. */
  public static boolean beginsBlock(Tokens statement) {
    return statement.is(0, "BEGIN")
        && statement.size() > 1
        && !statement.isAny(1, AFTER_BEGIN_OF_TRANSACTION);
  }

  /** Whether it has a body that is not a string and that may hold semicolons. */
  public static boolean hasOpenBody(Tokens statement, Semantics semantics) {
    return isRoutine(statement, semantics)
        && (semantics.has(Behavior.COMPOUND_STATEMENTS)
            || statement.has("ATOMIC")
            || (statement.has("RULE")
                && statement.findOutside(0, Set.of("DO")) < statement.size()));
  }

  public static boolean holdsSql(Tokens statement, Semantics semantics) {
    return isRoutine(statement, semantics)
        || executes(statement, semantics)
        || statement.is(0, "RUNSCRIPT")
        || passesSql(statement);
  }

  /** Whether it calls a function that takes SQL as text. */
  static boolean passesSql(Tokens statement) {
    return sqlFunctionAt(statement, 0) >= 0;
  }

  /**
   * Refuses hidden SQL that touches a protected column, or whose text the statement does not give.
   */
  public static void check(Tokens statement, LexedSql script) throws SQLException {
    Semantics semantics = script.semantics();
    if (statement.is(0, "RUNSCRIPT")) {
      throw unseen(
          "RUNSCRIPT",
          "Send the script's statements through the driver, as org.h2.tools.RunScript.execute(connection, reader) does.");
    } else if (isRoutine(statement, semantics)) {
      boolean runsNow = !DdlHead.isDefinition(statement);
      if (runsNow) {
        // First without the words of its strings: a refused call's arguments may be values.
        new RoutineCalls(script)
            .checkCalls(
                semantics.has(Behavior.DO_RUNS_CODE)
                    ? withStringsOpened(statement, script, MAX_STRING_DEPTH - 1)
                    : statement);
      }
      Tokens body = withNamesInStrings(withStringsOpened(statement, script, 0), script);
      TokenScreen screen = new TokenScreen(script, body);
      screen.requireHarmless(
          runsNow ? "a block of code" : "CREATE " + statement.at(DdlHead.objectAt(statement)),
          runsNow ? TokenScreen.AS_A_QUERY : CREATE_DIRECTLY);
      if (runsNow) {
        new RoutineCalls(script).checkCalls(body);
      } else if (semantics.has(Behavior.TRIGGERS_CALL_FUNCTIONS)
          && statement.is(DdlHead.objectAt(statement), "TRIGGER")) {
        new RoutineCalls(script).checkTrigger(statement, screen.tables());
      }
      return;
    } else if (executes(statement, semantics)) {
      int text = statement.is(0, "PREPARE") ? 3 : 2;
      if (!statement.is(text, Token.Kind.STRING)
          || (text + 1 < statement.size() && !statement.is(text + 1, "USING"))) {
        throw unseen(statement.verb(), TokenScreen.AS_A_QUERY);
      }
      Tokens inner = withStringsOpened(statement.slice(text, text + 1), script, 0);
      new TokenScreen(script, inner).requireHarmless("SQL inside a string", TokenScreen.AS_A_QUERY);
      new RoutineCalls(script).checkCalls(inner);
    }
    for (int call = sqlFunctionAt(statement, 0);
        call >= 0;
        call = sqlFunctionAt(statement, call + 1)) {
      checkFunction(
          statement.name(call).toUpperCase(Locale.ROOT), statement.inside(call + 1), script);
    }
  }

  private static void checkFunction(String name, Tokens arguments, LexedSql script)
      throws SQLException {
    for (int i = 0; i < arguments.size(); i++) {
      if (READ_ANY_TABLE.contains(name)
          || !(LexedSql.isLiteral(arguments.get(i)) || arguments.isAny(i, IN_CONSTANT_ARGUMENTS))) {
        throw unseen(name, "Give it its SQL as a literal, or run the query itself.");
      }
    }
    for (int i = 0; i < arguments.size(); i++) {
      TokenScreen screen =
          new TokenScreen(script, withStringsOpened(arguments.slice(i, i + 1), script, 0));
      screen.requireHarmless(name, TokenScreen.AS_A_QUERY);
    }
  }

  private static boolean executes(Tokens statement, Semantics semantics) {
    return statement.is(0, "EXECUTE", "IMMEDIATE")
        || (semantics.has(Behavior.PREPARES_STRINGS) && statement.is(0, "PREPARE"));
  }

  static boolean takesSql(String function) {
    String name = function.toUpperCase(Locale.ROOT);
    return TAKE_SQL.contains(name) || READ_ANY_TABLE.contains(name);
  }

  private static int sqlFunctionAt(Tokens statement, int from) {
    for (int i = from; i < statement.size(); i++) {
      if (statement.is(i + 1, "(") && takesSql(statement.name(i))) {
        return i;
      }
    }
    return -1;
  }

  /** EmbeddedSql that builds SQL may put a string of one word where a table or a column goes. */
  private static Tokens withNamesInStrings(Tokens code, LexedSql script) {
    if (!code.has("EXECUTE") || code.has("EACH")) {
      return code;
    }
    List<Token> tokens = new ArrayList<>(code.tokens());
    String place = code.has("INSERT") ? "; INTO " : "; FROM ";
    for (Token token : code.tokens()) {
      // Any other string may be a value, which a question to the catalog would send.
      if (token.kind() == Token.Kind.STRING && isInPolicy(token.value(), script)) {
        tokens.addAll(Lexer.lex(place + token.value(), script.session().syntax()));
      }
    }
    return new Tokens(tokens);
  }

  private static boolean isInPolicy(String name, LexedSql script) {
    String last = name.substring(name.lastIndexOf('.') + 1);
    return script.catalog().policy().fields().stream()
        .flatMap(field -> field.columns().stream())
        .anyMatch(
            column ->
                column.table().equalsIgnoreCase(last) || column.column().equalsIgnoreCase(last));
  }

  /** The tokens, with each string replaced by the tokens of its own text. */
  static Tokens withStringsOpened(Tokens words, LexedSql script, int depth) {
    boolean runsText = depth > 1 || words.find(0, RUNS_TEXT) < words.size() || passesSql(words);
    List<Token> tokens = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      Token token = words.get(i);
      boolean message =
          words.is(i - 1, "RAISE")
              || words.is(i - 2, "RAISE")
              || words.is(i - 2, "MESSAGE_TEXT", "=");
      if (token.kind() == Token.Kind.STRING && depth < MAX_STRING_DEPTH && !message) {
        Tokens inner = new Tokens(Lexer.lex(token.value(), script.session().syntax()));
        // Inside code, a string of one word is a value, as in table_name = 'customers'. So is one
        // that cannot be SQL, whose words must not be looked up: that would send them.
        tokens.addAll(
            depth > 0
                    && (inner.size() <= 1
                        || !(runsText || inner.find(0, STARTS_SQL) < inner.size()))
                ? List.of(token)
                : withStringsOpened(inner, script, depth + 1).tokens());
      } else {
        tokens.add(token);
      }
    }
    return new Tokens(tokens);
  }

  private static SQLException unseen(String construct, String wayOut) {
    return Errors.refused(
        construct + " runs SQL that Formlock cannot see, and that could touch an encrypted column",
        wayOut);
  }
}
