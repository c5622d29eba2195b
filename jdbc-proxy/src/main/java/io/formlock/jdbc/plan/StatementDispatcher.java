package io.formlock.jdbc.plan;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.ddl.DdlPlanner;
import io.formlock.jdbc.plan.token.DdlHead;
import io.formlock.jdbc.plan.token.DynamicSql;
import io.formlock.jdbc.plan.token.EmbeddedSql;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.ReachFilter;
import io.formlock.jdbc.plan.token.RoutineCalls;
import io.formlock.jdbc.plan.token.TokenScreen;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.resolve.NewerServers;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Takes each statement of a string through the gate, and on to whatever reads its kind. */
final class StatementDispatcher {
  private static final Set<String> PARSED =
      Tokens.of("SELECT WITH VALUES TABLE INSERT REPLACE UPDATE DELETE MERGE");

  /** These name tables, but neither move nor show their values. */
  private static final Set<String> HARMLESS =
      Tokens.of(
          "GRANT REVOKE COMMENT VACUUM LOCK TRUNCATE DROP REINDEX CLUSTER REFRESH OPTIMIZE CHECK"
              + " REPAIR FLUSH SECURITY SCRIPT BACKUP CACHE");

  /** These pass if their tokens show that they touch no protected column. */
  private static final Set<String> SCREENED =
      Tokens.of("SET DO CALL DECLARE COPY LOAD PREPARE EXECUTE BEGIN SHOW CHECKSUM");

  private static final Set<String> EXPLAINS = Tokens.of("EXPLAIN DESCRIBE DESC ANALYZE ANALYSE");
  private static final Set<String> EXPLAINED =
      Tokens.of("SELECT WITH VALUES INSERT REPLACE UPDATE DELETE MERGE CREATE DECLARE");
  private static final Set<String> TAKES_SUBQUERIES = Tokens.of("SET DO CALL DECLARE");
  private static final Set<String> BEFORE_QUERY = Tokens.of("( FOR");

  /** With none of these, a table's new definition leaves its names meaning what they did. */
  private static final Set<String> GIVES_NEW_MEANING =
      Tokens.of("VIEW SYNONYM RENAME CHANGE INHERIT INHERITS PARTITION SELECT");

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");

  private final LexedSql script;
  private final TemplateBuilder builder;

  /** The tables and views that earlier statements in the string define, in lower case. */
  private final Set<String> redefined = new HashSet<>();

  /** Those of them that may now lead to a protected column by a name that the policy lacks. */
  private final Set<String> newlyReaching = new HashSet<>();

  StatementDispatcher(LexedSql script, TemplateBuilder builder) {
    this.script = script;
    this.builder = builder;
  }

  Template read() throws SQLException {
    List<List<Token>> statements = Lexer.statements(script.tokens());
    boolean readingChanged = false;

    boolean ranCode = false;
    for (List<Token> tokens : statements) {
      Tokens statement = new Tokens(tokens);
      // The semicolons in a routine's body end nothing.
      boolean takesTheRest = EmbeddedSql.hasOpenBody(statement, script.semantics());
      if (takesTheRest) {
        statement = new Tokens(script.tokens()).from(script.indexAt(tokens.get(0).start()));
      }
      builder.begin(Effects.of(statement, script.semantics()), statements.size() == 1);
      if (readingChanged) {
        checkAfterSetting(statement);
      }
      checkAfterDefinition(statement);
      boolean reaches = plan(statement);
      noteDefinition(statement, reaches);
      if (ranCode && reaches) {
        checkAfterCode(statement);
      }
      ranCode |=
          statements.size() > 1
              && script.has(Behavior.CODE_CHANGES_SEARCH_PATH)
              && !isOnlyDefinition(statement)
              && new RoutineCalls(script).mayRunCode(statement);
      readingChanged |=
          statements.size() > 1
              && (Effects.changesReadingOfNext(statement, script.semantics())
                  || (!DdlHead.isDefinition(statement) && script.catalog().hasMetSettingCode()));
      if (statements.size() > 1 && statement.has("SET_CONFIG")) {
        builder.dependsOnLiterals();
      }
      if (takesTheRest) {
        break;
      }
    }
    return builder.template();
  }

  /** Plans one statement, and tells whether it names a protected table. */
  private boolean plan(Tokens statement) throws SQLException {
    if (EmbeddedSql.holdsSql(statement, script.semantics())) {
      builder.dependsOnLiterals();
      if (redefined.isEmpty() && DoBlock.rewrite(statement, script, builder)) {
        return true;
      }
      EmbeddedSql.check(statement, script);
    }
    boolean reaches = ReachFilter.mayReach(statement, script.catalog());
    checkDynamicSql(statement);
    if (!reaches) {
      return false;
    }
    String verb = statement.verb();
    if (verb.equals("DROP")) {
      new DdlPlanner(script, new Rewriter(script, builder)).noteDropped(statement);
      return true;
    } else if (HARMLESS.contains(verb) || EmbeddedSql.isRoutine(statement, script.semantics())) {
      return true;
    } else if (DdlHead.isDefinition(statement)) {
      builder.dependsOnLiterals();
      new DdlPlanner(script, new Rewriter(script, builder)).check(statement);
      return true;
    }
    new RoutineCalls(script).checkCalls(statement);
    if (PARSED.contains(verb) && namesAny(statement, redefined)) {
      // The catalog does not show the new definition yet.
      new Rewriter(script, builder)
          .unparsed(statement, sendSeparately("changes a table's definition"));
    } else if (PARSED.contains(verb)) {
      new Rewriter(script, builder).statement(statement);
    } else if (EXPLAINS.contains(verb)) {
      explain(statement);
    } else if (statement.is(0, "SET", "STATEMENT")) {
      int inner = statement.findOutside(0, Set.of("FOR")) + 1;
      new TokenScreen(script, statement.slice(0, inner))
          .requireHarmless("SET STATEMENT", TokenScreen.AS_A_QUERY);
      builder.forbidComputing();
      if (inner < statement.size() && !statement.is(inner, "SET")) {
        plan(statement.from(inner));
      }
    } else if (new TokenScreen(script, statement).touched() != null) {
      Tokens rest = TAKES_SUBQUERIES.contains(verb) ? withoutSubqueries(statement) : statement;
      new TokenScreen(script, rest)
          .requireHarmless(verb.isEmpty() ? "this statement" : verb, TokenScreen.wayOut(verb));
    } else if (!SCREENED.contains(verb)) {
      NewerServers.refuseUnknownSql(script.session(), "a first word that is not known");
    }
    return true;
  }

  /** A routine that runs what it is given can reach a protected table that no name leads to. */
  private void checkDynamicSql(Tokens statement) throws SQLException {
    if (ReachFilter.namesNoRelation(statement)
        || isOnlyDefinition(statement)
        || HARMLESS.contains(statement.verb())
        || EmbeddedSql.isRoutine(statement, script.semantics())) {
      return;
    }
    DynamicSql calls = new DynamicSql(script);
    calls.checkCalls(statement, List.of());
    if (calls.wasMet()) {
      builder.dependsOnLiterals();
      builder.sqlParameters(calls.parameters());
    }
  }

  /** Code can change the search path unseen, and with it the table that a bare name means. */
  private void checkAfterCode(Tokens statement) throws SQLException {
    List<Identifier> names =
        ReachFilter.tables(statement).stream()
            .filter(name -> name.size() == 1 && !isProtectedInEverySchema(name.get(0)))
            .map(name -> Identifier.exact(name.get(0)))
            .toList();
    if (!names.isEmpty()
        && !isOnlyDefinition(statement)
        && !HARMLESS.contains(statement.verb())
        && script.catalog().codeCouldRedirect(names)) {
      throw Errors.refused(
          "a statement that may reach an encrypted column names a table that several schemas have, and follows one in the same string that may run code which changes the search path",
          "Qualify the table with its schema, or send them as separate statements.");
    }
  }

  private boolean isProtectedInEverySchema(String table) {
    List<ColumnName> listings = script.listings(table);
    return !listings.isEmpty() && listings.stream().allMatch(column -> column.schema() == null);
  }

  /** Rewrites the queries in a statement that takes their results, and gives the rest of it. */
  private Tokens withoutSubqueries(Tokens statement) throws SQLException {
    List<Token> rest = new ArrayList<>();
    for (int i = 0; i < statement.size(); i++) {
      if (statement.is(i, "SELECT")
          || (statement.is(i, "WITH") && statement.isAny(i - 1, BEFORE_QUERY))) {
        int end = statement.is(i - 1, "(") ? statement.closing(i - 1) : statement.size();
        new Rewriter(script, builder).feeding(statement.slice(i, end), statement.verb());
        i = end - 1;
      } else {
        rest.add(statement.get(i));
      }
    }
    return new Tokens(rest);
  }

  /** The explained statement may run, so it is rewritten like any other; only its rows differ. */
  private void explain(Tokens statement) throws SQLException {
    int start = statement.find(1, EXPLAINED);
    while (start < statement.size() && statement.is(start - 1, "(")) {
      start--;
    }
    if (start < statement.size()) {
      builder.forbidComputing();
      plan(statement.from(start));
      builder.returns(Result.PLAIN);
    }
  }

  /** After a change of settings the tokens themselves are in doubt, so every word counts. */
  private void checkAfterSetting(Tokens statement) throws SQLException {
    builder.dependsOnLiterals();
    String text =
        script.sql().substring(statement.get(0).start(), statement.get(statement.size() - 1).end());
    Set<Identifier> words = new HashSet<>();
    WORD.matcher(text).results().forEach(word -> words.add(new Identifier(word.group(), false)));
    statement.tokens().stream()
        .filter(Token::isName)
        .forEach(name -> words.add(Identifier.exact(name.value())));
    if (!isOnlyDefinition(statement)
        && !HARMLESS.contains(statement.verb())
        && script.catalog().mayReach(words, List.of())) {
      throw sendSeparately("changes the session's settings");
    }
  }

  private void checkAfterDefinition(Tokens statement) throws SQLException {
    if (!isOnlyDefinition(statement)
        && !HARMLESS.contains(statement.verb())
        && (namesAny(statement, newlyReaching)
            || (!PARSED.contains(statement.verb())
                && namesAny(statement, redefined)
                && new TokenScreen(script, statement).touched() != null))) {
      throw sendSeparately("changes a table's definition");
    }
  }

  private void noteDefinition(Tokens statement, boolean reaches) {
    if (DdlHead.isDefinition(statement)) {
      for (String name : DdlHead.defined(statement)) {
        redefined.add(name.toLowerCase(Locale.ROOT));
        if (reaches && statement.find(0, GIVES_NEW_MEANING) < statement.size()) {
          newlyReaching.add(name.toLowerCase(Locale.ROOT));
        }
      }
    }
  }

  private static boolean namesAny(Tokens statement, Set<String> names) {
    return !names.isEmpty()
        && statement.tokens().stream()
            .anyMatch(
                token -> token.isName() && names.contains(token.value().toLowerCase(Locale.ROOT)));
  }

  private static boolean isOnlyDefinition(Tokens statement) {
    return DdlHead.isDefinition(statement) && !statement.has("SELECT");
  }

  private static SQLException sendSeparately(String change) {
    return Errors.refused(
        "a statement that may reach an encrypted column follows one in the same string that "
            + change,
        "Send them as separate statements.");
  }
}
