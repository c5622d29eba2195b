package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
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
  private static final Set<String> TRIGGER_ROWS = Tokens.of("NEW OLD");

  private final LexedSql script;
  private final Set<List<Identifier>> seen = new HashSet<>();

  private final Set<RelationName> views = new HashSet<>();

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
    for (int i = 0;
        i < statement.size();
        i = statement.isName(i) ? statement.afterName(i) : i + 1) {
      if (!isCall(statement, i)) {
        continue;
      }
      List<String> called = statement.dottedName(i);
      List<Identifier> name =
          identifiers(
              called.size() > 1 ? called : Stream.concat(home.stream(), called.stream()).toList());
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
          && views.add(view.name())) {
        Tokens words = new Tokens(Lexer.lex(query.code(), script.session().syntax()));
        checkCalls(words, List.of(view.name().schema()));
        checkViews(words);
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
      checkCalls(body, routine.stream().limit(routine.size() - 1L).map(Identifier::text).toList());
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
      Tokens words =
          new Tokens(Lexer.lex(((Definition.Text) body).code(), script.session().syntax()));
      bodies.add(EmbeddedSql.withStringsOpened(words, script, 1));
    }
    return bodies;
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
