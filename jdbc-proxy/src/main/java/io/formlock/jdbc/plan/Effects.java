package io.formlock.jdbc.plan;

import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Token;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a statement can change besides rows, as its first words tell. */
final class Effects {
  private static final Set<String> TRANSACTION =
      Words.of("BEGIN START COMMIT ROLLBACK END ABORT XA SAVEPOINT");

  private static final Set<String> COMMITS_IMPLICITLY =
      Words.of("TRUNCATE LOCK UNLOCK GRANT REVOKE ANALYZE OPTIMIZE REPAIR FLUSH COMMENT");
  private static final Set<String> SETTINGS_THAT_READ_SQL =
      Words.of(
          "SEARCH_PATH SCHEMA SCHEMA_SEARCH_PATH CATALOG ROLE AUTHORIZATION ALL MODE NON_KEYWORDS"
              + " ZONE STANDARD_CONFORMING_STRINGS SQL_MODE NAMES CHARSET CHARACTER CHARACTER_SET_CLIENT");

  private Effects() {}

  static Set<Effect> of(Words statement, Product dialect) {
    String verb = statement.verb();
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    if (runsUnseenCode(statement, dialect)) {
      return EnumSet.allOf(Effect.class);
    }
    boolean selectsIntoTable =
        dialect == Product.POSTGRESQL && verb.equals("SELECT") && statement.has("INTO");
    if (Ddl.isDefinition(statement) || selectsIntoTable) {
      effects.add(Effect.SCHEMA);
    }
    boolean commits =
        dialect != Product.POSTGRESQL
            && (Ddl.isDefinition(statement) || COMMITS_IMPLICITLY.contains(verb));
    if ((commits && !statement.has("TEMPORARY"))
        || TRANSACTION.contains(verb)
        || (verb.equals("SET") && (statement.has("AUTOCOMMIT") || statement.has("TRANSACTION")))) {
      effects.add(Effect.TRANSACTION);
    }
    if (changesReading(statement, dialect)) {
      effects.add(Effect.SESSION);
    }
    return effects;
  }

  /** Whether the statements after this one may be lexed differently, or name other tables. */
  static boolean changesReadingOfNext(Words statement, Product dialect) {
    if (statement.is(0, "SET", "NAMES", "UTF8MB4") && !statement.has(",")) {
      return false;
    } else if (dialect != Product.POSTGRESQL || runsUnseenCode(statement, dialect)) {
      return changesReading(statement, dialect);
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
    return !statement.has("SET_CONFIG") && changesReading(statement.slice(0, name + 1), dialect);
  }

  private static boolean changesReading(Words statement, Product dialect) {
    String verb = statement.verb();
    if (verb.equals("USE") || statement.has("SET_CONFIG") || runsUnseenCode(statement, dialect)) {
      return true;
    }
    return (verb.equals("SET") || verb.equals("RESET"))
        && statement.tokens().stream()
            .filter(token -> !Script.isLiteral(token))
            .map(
                token ->
                    token
                        .value()
                        .toUpperCase(Locale.ROOT)
                        .replaceFirst("^@@(SESSION\\.|LOCAL\\.)?", ""))
            .anyMatch(SETTINGS_THAT_READ_SQL::contains);
  }

  private static boolean runsUnseenCode(Words statement, Product dialect) {
    return switch (statement.verb()) {
      case "DISCARD" -> true;
      case "DO" -> dialect == Product.POSTGRESQL;
      case "EXECUTE" -> dialect != Product.POSTGRESQL;
      default -> dialect == Product.MYSQL && Code.beginsBlock(statement);
    };
  }
}
