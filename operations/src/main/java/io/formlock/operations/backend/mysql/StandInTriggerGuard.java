package io.formlock.operations.backend.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.backend.mariadb.Grants;
import io.formlock.operations.backend.mariadb.Trigger;
import io.formlock.operations.backend.mariadb.TriggerGuard;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * MySQL cannot replace a trigger, so a guarded stand-in is created beside each, which is then
 * dropped. A stand-in does nothing while its original exists. So wherever a crash falls, exactly
 * one of the two acts, and the stand-in has all that is needed to put the original back.
 */
record StandInTriggerGuard(Inspector inspector) implements TriggerGuard {
  private static final String PREFIX = "formlock_stand_in_";

  /**
   * A transaction sees the catalog as of its snapshot, which may still have the original. So a
   * living migration says that it is gone by holding a lock of the stand-in's name.
   */
  private static final String GUARD =
      " IF "
          + MIGRATING
          + " IS NULL THEN IF IS_USED_LOCK('%s') IS NOT NULL OR NOT EXISTS (SELECT 1"
          + " FROM information_schema.TRIGGERS WHERE TRIGGER_SCHEMA = DATABASE()"
          + " AND CAST(TRIGGER_NAME AS BINARY) = X'%s') THEN\n%s\n; END IF; END IF";

  /** The original's name in hexadecimal, and its body. */
  private static final Pattern GUARDED =
      Pattern.compile("(?s).*? X'(\\p{XDigit}+)'\\) THEN\n(.*)\n; END IF; END IF");

  @Override
  public void findObstacles(RelationName table, Grants grants, RowReplacer.Obstacles obstacles)
      throws SQLException {
    if (!Trigger.of(inspector, table).isEmpty() && !grants.allow("LOCK TABLES", table)) {
      obstacles.add(
          table,
          "has triggers, which can be switched off only under a lock",
          "Grant the user the LOCK TABLES privilege on its database.");
    }
  }

  @Override
  public void install(RelationName table) throws SQLException {
    remove(table);
    underLock(
        table,
        Trigger.of(inspector, table),
        original -> {
          String name = PREFIX + UUID.randomUUID();
          String hex = HexFormat.of().formatHex(original.name().getBytes(UTF_8));
          createBeside(original, name, GUARD.formatted(name, hex, original.body()));
          drop(original);
          inspector.sql().any("SELECT GET_LOCK(?, 0)", name);
        });
  }

  @Override
  public void remove(RelationName table) throws SQLException {
    List<Trigger> all = Trigger.of(inspector, table);
    List<Trigger> standIns = all.stream().filter(each -> each.name().startsWith(PREFIX)).toList();
    underLock(
        table,
        standIns,
        standIn -> {
          Matcher guarded = GUARDED.matcher(standIn.body());
          if (guarded.matches()) {
            String name = new String(HexFormat.of().parseHex(guarded.group(1)), UTF_8);
            inspector.sql().any("SELECT RELEASE_LOCK(?)", standIn.name());
            if (all.stream().noneMatch(each -> each.name().equals(name))) {
              createBeside(standIn, name, guarded.group(2));
            }
            drop(standIn);
          }
        });
  }

  private interface Swap {
    void of(Trigger trigger) throws SQLException;
  }

  @SuppressWarnings("try")
  private void underLock(RelationName table, List<Trigger> triggers, Swap swap)
      throws SQLException {
    if (triggers.isEmpty()) {
      return;
    }
    inspector.sql().run("LOCK TABLES " + inspector.session().quote(table) + " WRITE");
    try (Undo lock = () -> inspector.sql().run("UNLOCK TABLES")) {
      for (Trigger trigger : triggers) {
        swap.of(trigger);
      }
    }
  }

  /** Creates a trigger that fires next to another, with its definer and its settings. */
  private void createBeside(Trigger model, String name, String body) throws SQLException {
    Session session = inspector.session();
    Token keyword =
        Lexer.lex(model.header(), session.syntax()).stream()
            .filter(token -> token.is("TRIGGER"))
            .findFirst()
            .orElseThrow();
    model.runAsCreated(
        inspector.sql(),
        "CREATE%s %s %s ON %s FOR EACH ROW FOLLOWS %s%s"
            .formatted(
                model.header().substring(0, keyword.end()),
                session.quote(name),
                model.event(),
                session.quote(model.table().name()),
                session.quote(model.name()),
                body));
  }

  private void drop(Trigger trigger) throws SQLException {
    RelationName name = new RelationName(trigger.table().schema(), trigger.name());
    inspector.sql().run("DROP TRIGGER " + inspector.session().quote(name));
  }
}
