package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The stored functions and procedures that a statement sets to work, judged by their code. */
public final class RoutineCalls {
  private static final Set<String> MAY_WRITE =
      Tokens.of("INSERT REPLACE UPDATE DELETE MERGE TRUNCATE COPY CREATE ALTER CALL DO EXECUTE");
  private static final Set<String> TRIGGER_ROWS = Tokens.of("NEW OLD");

  private final LexedSql script;
  private final Set<List<Identifier>> seen = new HashSet<>();

  /** Each view with the words of a query of it, since two queries may use other columns. */
  private final Set<List<Object>> views = new HashSet<>();

  public RoutineCalls(LexedSql script) {
    this.script = script;
  }

  /** Refuses a call of a routine that may touch a protected column, and so work on ciphertext. */
  public void checkCalls(Tokens statement) throws SQLException {
    checkCalls(statement, List.of());
    checkViews(statement);
  }

  /** A name in a view or a routine can mean something in its own schema, if that is given. */
  private void checkCalls(Tokens statement, List<String> home) throws SQLException {
    new DynamicSql(script).checkCalls(statement, home);
    for (int call : calls(statement)) {
      List<String> called = statement.dottedName(call);
      List<Identifier> name = qualified(called, home);
      if (seen.add(name)) {
        if (script.catalog().routineMayReach(name) && !usesOtherColumns(name)) {
          throw Errors.refused(
              "the routine "
                  + String.join(".", called)
                  + " may touch an encrypted column, where it would take plaintext for ciphertext",
              "Send its statements from the application, or call it through the database's own driver if it touches no encrypted value.");
        }
      }
    }
  }

  /** The same for the calls in a statement's views, whose results would pass for plain columns. */
  private void checkViews(Tokens statement) throws SQLException {
    for (List<String> table : ReachFilter.tables(statement)) {
      List<Identifier> name = identifiers(table);
      Relation view =
          script.catalog().mayReach(name, List.of())
              ? script.catalog().relation(name).orElse(null)
              : null;
      if (view != null
          && view.definition() instanceof Definition.Text query
          && views.add(
              List.of(
                  view.name(),
                  statement.tokens().stream().filter(Token::isName).map(Token::value).toList()))) {
        Tokens words = new Tokens(Lexer.lex(query.code(), script.session().syntax()));
        List<String> home = List.of(view.name().schema());
        Set<Token> idle = new HashSet<>();
        for (Tokens item : UnusedColumns.of(view, words, statement)) {
          // The database may still call a function whose result it does not need.
          if (!callsWriter(item, home, new HashSet<>())) {
            idle.addAll(item.tokens());
          }
        }
        Tokens used =
            new Tokens(words.tokens().stream().filter(token -> !idle.contains(token)).toList());
        checkCalls(used, home);
        checkViews(used);
      }
    }
  }

  /** PostgreSQL's trigger functions name no table, so their columns are known only now. */
  void checkTrigger(Tokens statement, List<NamedTable> tables) throws SQLException {
    List<String> function = statement.dottedName(statement.findOutside(0, Set.of("EXECUTE")) + 2);
    for (NamedTable table : tables) {
      for (Tokens body : bodies(identifiers(function))) {
        for (int i = 0; i < body.size(); i++) {
          if (body.isAny(i - 2, TRIGGER_ROWS)
              && body.is(i - 1, ".")
              && table.field(body.name(i)) != null) {
            throw table.refusal(
                body.name(i), "the trigger's function uses it", EmbeddedSql.CREATE_DIRECTLY);
          }
        }
      }
    }
  }

  /** Whether all that leads it to a protected table is in plain sight, and harmless. */
  private boolean usesOtherColumns(List<Identifier> routine) throws SQLException {
    boolean explained = false;
    for (Tokens body : bodies(routine)) {
      TokenScreen screen = new TokenScreen(script, body);
      if (body.find(0, EmbeddedSql.RUNS_TEXT) < body.size()
          || EmbeddedSql.passesSql(body)
          || screen.touched() != null) {
        return false;
      }
      checkCalls(body, home(routine));
      // One question about all its words spares the database one about each.
      reaches(routine, body.tokens().stream().filter(Token::isName).map(Token::value).toList());
      for (int i = 0; i < body.size(); i = body.isName(i) ? body.afterName(i) : i + 1) {
        if (body.isName(i) && reaches(routine, body.dottedName(i))) {
          List<String> name = body.dottedName(i);
          boolean known =
              screen.tables().stream()
                      .anyMatch(table -> name.stream().anyMatch(table.name()::equalsIgnoreCase))
                  || (isCall(body, i) && script.catalog().routineMayReach(identifiers(name)));
          if (!known) {
            return false;
          }
          explained = true;
        }
      }
    }
    return explained;
  }

  /** A name in a routine can mean something in the routine's own schema. */
  private boolean reaches(List<Identifier> routine, List<String> name) throws SQLException {
    List<Identifier> words = new ArrayList<>(routine.subList(0, routine.size() - 1));
    words.addAll(identifiers(name));
    return script.catalog().mayReach(words, List.of());
  }

  private List<Tokens> bodies(List<Identifier> routine) throws SQLException {
    List<Tokens> bodies = new ArrayList<>();
    for (Definition body : script.catalog().routineBodies(routine)) {
      if (body instanceof Hidden hidden) {
        String name = routine.get(routine.size() - 1).text();
        throw Errors.refused(
            hidden.problem("the routine " + name + " may touch an encrypted column"),
            hidden.wayOut());
      }
      if (body instanceof Definition.Text text) {
        Tokens words = new Tokens(Lexer.lex(text.code(), script.session().syntax()));
        bodies.add(EmbeddedSql.withStringsOpened(words, script, 1));
      }
    }
    return bodies;
  }

  /** Whether some SQL writes or runs text, itself or through any routine that it calls. */
  private boolean callsWriter(Tokens code, List<String> home, Set<List<Identifier>> visited)
      throws SQLException {
    if (code.find(0, MAY_WRITE) < code.size() || EmbeddedSql.passesSql(code)) {
      return true;
    }
    for (int call : calls(code)) {
      List<Identifier> name = qualified(code.dottedName(call), home);
      if (visited.add(name)) {
        if (script.catalog().routineBodies(name).stream()
            .anyMatch(body -> !(body instanceof Definition.Text))) {
          return true;
        }
        for (Tokens body : bodies(name)) {
          if (callsWriter(body, home(name), visited)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether a statement calls a stored routine, or writes and so may set off a trigger. */
  public boolean mayRunCode(Tokens statement) throws SQLException {
    if (ReachFilter.namesNoRelation(statement)) {
      return false;
    } else if (statement.find(0, MAY_WRITE) < statement.size()) {
      return true;
    }
    for (int call : calls(statement)) {
      if (!script.catalog().routineBodies(identifiers(statement.dottedName(call))).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Where the names start that may be those of called routines. */
  static List<Integer> calls(Tokens code) {
    List<Integer> calls = new ArrayList<>();
    for (int i = 0; i < code.size(); i = code.isName(i) ? code.afterName(i) : i + 1) {
      if (isCall(code, i)) {
        calls.add(i);
      }
    }
    return calls;
  }

  static List<Identifier> qualified(List<String> name, List<String> home) {
    return identifiers(
        name.size() > 1 ? name : Stream.concat(home.stream(), name.stream()).toList());
  }

  /** The schema that a routine's name gives, if any. */
  static List<String> home(List<Identifier> routine) {
    return routine.stream().limit(routine.size() - 1L).map(Identifier::text).toList();
  }

  private static boolean isCall(Tokens words, int index) {
    return words.isName(index)
        && (words.is(index - 1, "CALL") || words.is(words.afterName(index), "("))
        && !words.is(index - 1, "INTO");
  }

  private static List<Identifier> identifiers(List<String> name) {
    return name.stream().map(Identifier::exact).toList();
  }
}
