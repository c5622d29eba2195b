package io.formlock.jdbc.plan;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.plan.token.DdlHead;
import io.formlock.jdbc.plan.token.EmbeddedSql;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.Tokens;
import io.formlock.jdbc.sql.lex.Token;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a statement can change besides rows, as its first words tell. */
final class Effects {
  private static final Set<String> TRANSACTION =
      Tokens.of("BEGIN START COMMIT ROLLBACK END ABORT XA SAVEPOINT");

  private static final Set<String> COMMITS_IMPLICITLY =
      Tokens.of("TRUNCATE LOCK UNLOCK GRANT REVOKE ANALYZE OPTIMIZE REPAIR FLUSH COMMENT");
  private static final Set<String> SETTINGS_THAT_READ_SQL =
      Tokens.of(
          "SEARCH_PATH SCHEMA SCHEMA_SEARCH_PATH CATALOG ROLE AUTHORIZATION ALL MODE NON_KEYWORDS"
              + " ZONE STANDARD_CONFORMING_STRINGS SQL_MODE NAMES CHARSET CHARACTER CHARACTER_SET_CLIENT");

  private Effects() {}

  static Set<Effect> of(Tokens statement, Semantics semantics) {
    String verb = statement.verb();
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    if (runsUnseenCode(statement, semantics)) {
      return EnumSet.allOf(Effect.class);
    }
    boolean selectsIntoTable =
        semantics.has(Behavior.SELECT_INTO_CREATES_TABLE)
            && verb.equals("SELECT")
            && statement.has("INTO");
    if (DdlHead.isDefinition(statement) || selectsIntoTable) {
      effects.add(Effect.SCHEMA);
    }
    boolean commits =
        semantics.has(Behavior.DDL_COMMITS)
            && (DdlHead.isDefinition(statement) || COMMITS_IMPLICITLY.contains(verb));
    if ((commits && !statement.has("TEMPORARY"))
        || TRANSACTION.contains(verb)
        || (verb.equals("SET") && (statement.has("AUTOCOMMIT") || statement.has("TRANSACTION")))) {
      effects.add(Effect.TRANSACTION);
    }
    if (changesReading(statement, semantics)) {
      effects.add(Effect.SESSION);
    }
    return effects;
  }

  /** Whether the statements after this one may be lexed differently, or name other tables. */
  static boolean changesReadingOfNext(Tokens statement, Semantics semantics) {
    if (statement.is(0, "SET", "NAMES", "UTF8MB4") && !statement.has(",")) {
      return false;
    } else if (!semantics.has(Behavior.SETS_ONE_SETTING) || runsUnseenCode(statement, semantics)) {
      return changesReading(statement, semantics);
    }
    for (int i = 0; i < statement.size(); i++) {
      // An application's own settings have a dot in their names.
      if (statement.is(i, "SET_CONFIG")
          && !(statement.is(i + 2, Token.Kind.STRING)
              && statement.is(i + 3, ",")
              && statement.get(i + 2).value().contains("."))) {
        return true;
      }
    }
    int name = statement.skip(statement.skip(1, "SESSION"), "LOCAL");
    return !statement.has("SET_CONFIG") && changesReading(statement.slice(0, name + 1), semantics);
  }

  private static boolean changesReading(Tokens statement, Semantics semantics) {
    String verb = statement.verb();
    if (verb.equals("USE") || statement.has("SET_CONFIG") || runsUnseenCode(statement, semantics)) {
      return true;
    }
    return (verb.equals("SET") || verb.equals("RESET"))
        && statement.tokens().stream()
            .filter(token -> !LexedSql.isLiteral(token))
            .map(
                token ->
                    token
                        .value()
                        .toUpperCase(Locale.ROOT)
                        .replaceFirst("^@@(SESSION\\.|LOCAL\\.)?", ""))
            .anyMatch(SETTINGS_THAT_READ_SQL::contains);
  }

  private static boolean runsUnseenCode(Tokens statement, Semantics semantics) {
    return switch (statement.verb()) {
      case "DISCARD" -> true;
      case "DO" -> semantics.has(Behavior.DO_RUNS_CODE);
      case "EXECUTE" -> semantics.has(Behavior.EXECUTES_ANY_STATEMENT);
      default -> semantics.has(Behavior.COMPOUND_STATEMENTS) && EmbeddedSql.beginsBlock(statement);
    };
  }
}
