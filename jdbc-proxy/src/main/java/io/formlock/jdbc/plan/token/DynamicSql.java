package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Judges the text that is given to routines which run SQL that they do not hold themselves. */
public final class DynamicSql {
  private static final Set<String> OPENS_SQL = Tokens.of("WITH DO BEGIN EXECUTE");

  /** An argument with one of these may compare a protected value, which no lookup may send. */
  private static final Set<String> MAY_COMPARE = Tokens.of("SELECT CASE = <> != IN LIKE NULLIF");

  /** What a routine may take its arguments for, each including the one before. */
  private enum Use {
    VALUES,
    STATEMENTS,
    TABLE_NAMES
  }

  private final LexedSql script;
  private final Map<List<Identifier>, Use> uses = new HashMap<>();
  private final List<SqlParameter> parameters = new ArrayList<>();
  private boolean met;

  public DynamicSql(LexedSql script) {
    this.script = script;
  }

  /** Whether any call was of such a routine, so that other literals might be judged otherwise. */
  public boolean wasMet() {
    return met;
  }

  /** The parameters that those calls are given. */
  public List<SqlParameter> parameters() {
    return List.copyOf(parameters);
  }

  /** Refuses a call whose literals could lead it to a protected column. */
  public void checkCalls(Tokens statement, List<String> home) throws SQLException {
    for (int call : RoutineCalls.calls(statement)) {
      Use use = use(RoutineCalls.qualified(statement.dottedName(call), home));
      if (use != Use.VALUES) {
        met = true;
        String routine = String.join(".", statement.dottedName(call));
        checkArguments(
            statement.inside(statement.afterName(call)), routine, use == Use.TABLE_NAMES);
      }
    }
  }

  private void checkArguments(Tokens arguments, String routine, boolean takesNames)
      throws SQLException {
    List<String> texts = new ArrayList<>();
    List<LexedSql> names = new ArrayList<>();
    for (Tokens argument : arguments.items()) {
      for (Token token : argument.tokens()) {
        if (token.kind() == Token.Kind.PARAMETER) {
          parameters.add(new SqlParameter(token.parameter(), routine, takesNames));
        } else if (token.kind() == Token.Kind.STRING) {
          texts.add(token.value());
          LexedSql text = lex(token.value());
          if (takesNames
              && isOneName(new Tokens(text.tokens()))
              && argument.find(0, MAY_COMPARE) == argument.size()) {
            names.add(text);
          }
        }
      }
    }
    if (texts.size() > 1) {
      // The statement or the routine may join the pieces.
      texts.addAll(List.of(String.join("", texts), String.join(" ", texts)));
    }
    for (String text : texts) {
      LexedSql sql = lex(text);
      if (isSuspect(sql, takesNames)) {
        screen(sql, routine);
      }
    }
    // A name that the policy lacks may be a view's. It may also be a value, so it is asked for
    // last.
    for (LexedSql name : names) {
      screen(name, routine);
    }
  }

  private static boolean isOneName(Tokens text) {
    return text.isName(0) && text.afterName(0) == text.size();
  }

  /** Tells, with no question to the database, whether a text is a statement or names a table. */
  static boolean isSuspect(LexedSql text, boolean takesNames) {
    Tokens words = new Tokens(text.tokens());
    return (words.size() > 1
            && (EmbeddedSql.STARTS_SQL.contains(words.verb()) || OPENS_SQL.contains(words.verb())))
        || (takesNames
            && text.tokens().stream()
                .anyMatch(token -> token.isName() && !text.listings(token.value()).isEmpty()));
  }

  static void screen(LexedSql text, String routine) throws SQLException {
    Tokens words = EmbeddedSql.withStringsOpened(new Tokens(text.tokens()), text, 1);
    new TokenScreen(text, words)
        .requireHarmless("the text that " + routine + " may run as SQL", TokenScreen.AS_A_QUERY);
    new RoutineCalls(text).checkCalls(words);
  }

  private LexedSql lex(String text) {
    return new LexedSql(text, script.session(), script.catalog());
  }

  /** The most that a routine, or any that it calls, may do with its arguments. */
  private Use use(List<Identifier> routine) throws SQLException {
    Use known = uses.putIfAbsent(routine, Use.VALUES); // A routine may call itself.
    if (known != null) {
      return known;
    }
    Use use =
        EmbeddedSql.takesSql(routine.get(routine.size() - 1).text()) ? Use.TABLE_NAMES : Use.VALUES;
    for (Definition definition : script.catalog().routineBodies(routine)) {
      if (definition instanceof Definition.Compiled compiled) {
        use = most(use, compiled.returnsRows() ? Use.TABLE_NAMES : Use.STATEMENTS);
      } else if (definition instanceof Definition.Text text) {
        Tokens body = new Tokens(lex(text.code()).tokens());
        use = body.find(0, EmbeddedSql.RUNS_TEXT) < body.size() ? Use.TABLE_NAMES : use;
        for (int call : use == Use.TABLE_NAMES ? List.<Integer>of() : RoutineCalls.calls(body)) {
          use =
              most(
                  use,
                  use(RoutineCalls.qualified(body.dottedName(call), RoutineCalls.home(routine))));
        }
      }
    }
    uses.put(routine, use);
    return use;
  }

  private static Use most(Use one, Use other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
