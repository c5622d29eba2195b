package io.formlock.jdbc.plan;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.plan.token.EmbeddedSql;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.ReachFilter;
import io.formlock.jdbc.plan.token.RoutineCalls;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A PostgreSQL DO block of writes under simple conditions, as migration tools seed rows with. It
 * has no variables, so each write means what it would mean alone, and is rewritten in place.
 */
final class DoBlock {
  private static final Set<String> CONTROL =
      Tokens.of("BEGIN IF ELSIF ELSE THEN END NOT AND OR FOUND EXISTS");
  private static final Set<String> WRITES = Tokens.of("INSERT UPDATE DELETE MERGE WITH");

  private DoBlock() {}

  /** Rewrites a statement if it is such a block on a protected table, and tells whether it is. */
  static boolean rewrite(Tokens statement, LexedSql script, TemplateBuilder builder)
      throws SQLException {
    int text = statement.skip(1, "LANGUAGE", "PLPGSQL");
    if (!script.has(Behavior.DO_RUNS_CODE)
        || !statement.is(0, "DO")
        || !statement.is(text, Token.Kind.STRING)
        || statement.skip(text + 1, "LANGUAGE", "PLPGSQL") < statement.size()) {
      return false;
    }
    String sql = statement.get(text).value();
    Syntax syntax = script.session().syntax().with(Setting.PLAIN_STATEMENT);
    LexedSql body = new LexedSql(sql, Lexer.lex(sql, syntax), script.session(), script.catalog());
    List<Tokens> parts = parts(body);
    if (body.parameterCount() > 0 || !mayReach(parts, script)) {
      return false;
    }
    TemplateBuilder inner = new TemplateBuilder(body);
    for (Tokens part : parts) {
      inner.begin(Set.of(), false);
      EmbeddedSql.check(part, body);
      new RoutineCalls(body).checkCalls(part);
      new Rewriter(body, inner).statement(part);
    }
    if (inner.template().fill(body) instanceof Plan.Rewritten plan) {
      int token = script.indexAt(statement.get(text).start());
      builder.splice(new Splice.Body(token, Literals.string(plan.sql(), syntax)));
      builder.uses(plan.reads(), plan.writes(), Map.of());
    }
    return true;
  }

  private static boolean mayReach(List<Tokens> parts, LexedSql script) throws SQLException {
    for (Tokens part : parts) {
      if (ReachFilter.mayReach(part, script.catalog())) {
        return true;
      }
    }
    return false;
  }

  /** The writes, and the queries of EXISTS; none if the block holds anything else. */
  private static List<Tokens> parts(LexedSql body) {
    List<Tokens> parts = new ArrayList<>();
    for (List<Token> tokens : Lexer.statements(body.tokens())) {
      Tokens words = new Tokens(tokens);
      for (int i = 0; i < words.size(); i++) {
        if (words.is(i - 1, "EXISTS", "(", "SELECT")) {
          parts.add(words.inside(i));
          i = words.closing(i);
        } else if (words.isAny(i, WRITES)) {
          parts.add(words.from(i));
          break;
        } else if (!words.isAny(i, CONTROL)) {
          return List.of();
        }
      }
    }
    return parts;
  }
}
