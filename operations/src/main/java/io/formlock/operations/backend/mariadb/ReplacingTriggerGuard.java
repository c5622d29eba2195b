package io.formlock.operations.backend.mariadb;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.operations.backend.RowReplacer;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces each trigger, atomically, by itself inside the guard. */
record ReplacingTriggerGuard(Inspector inspector) implements TriggerGuard {
  private static final String GUARD = " IF " + MIGRATING + " IS NULL THEN\n";
  private static final String END_GUARD = "\n; END IF";

  @Override
  public void findObstacles(RelationName table, Grants grants, RowReplacer.Obstacles obstacles) {}

  @Override
  public void install(RelationName table) throws SQLException {
    rewrite(table, body -> isGuarded(body) ? body : GUARD + body + END_GUARD);
  }

  @Override
  public void remove(RelationName table) throws SQLException {
    rewrite(
        table,
        body ->
            isGuarded(body)
                ? body.substring(GUARD.length(), body.length() - END_GUARD.length())
                : body);
  }

  private static boolean isGuarded(String body) {
    return body.startsWith(GUARD) && body.endsWith(END_GUARD);
  }

  private void rewrite(RelationName table, UnaryOperator<String> edit) throws SQLException {
    List<Trigger> triggers = Trigger.of(inspector, table);
    for (int i = 0; i < triggers.size(); i++) {
      Trigger trigger = triggers.get(i);
      String body = edit.apply(trigger.body());
      if (!body.equals(trigger.body())) {
        // A replaced trigger would move to the end of those that fire with it.
        boolean hasNext =
            i + 1 < triggers.size() && triggers.get(i + 1).event().equals(trigger.event());
        String order =
            hasNext ? " PRECEDES " + inspector.session().quote(triggers.get(i + 1).name()) : "";
        trigger.runAsCreated(
            inspector.sql(), "CREATE OR REPLACE" + trigger.header() + order + body);
      }
    }
  }
}
