package io.formlock.jdbc.plan.ddl;

import io.formlock.jdbc.plan.token.DdlHead;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.plan.token.NamedTable;
import io.formlock.jdbc.plan.token.TokenScreen;
import io.formlock.jdbc.plan.token.Tokens;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER and RENAME that name a protected table, read on their tokens. */
public final class DdlPlanner {

  /** These hold no rows and no expression over a table. */
  private static final Set<String> HARMLESS =
      Tokens.of("SYNONYM DATABASE SEQUENCE STATISTICS DOMAIN TYPE ROLE USER EXTENSION");

  private static final Set<String> STARTS_QUERY = Tokens.of("SELECT WITH VALUES TABLE EXECUTE");
  private static final Set<String> AFTER_QUERY =
      Tokens.of("WITH NO DATA CHECK OPTION LOCAL CASCADED");

  private final LexedSql script;
  private final QueryPlanning queries;

  public DdlPlanner(LexedSql script, QueryPlanning queries) {
    this.script = script;
    this.queries = queries;
  }

  /** Looks up the tables that DROP names, by which the ledger learns whose entries to void. */
  public void noteDropped(Tokens statement) throws SQLException {
    int object = DdlHead.objectAt(statement);
    if (statement.at(object).startsWith("TABLE")) {
      for (Tokens table : statement.from(DdlHead.nameAt(statement, object)).items()) {
        NamedTable.named(table.dottedName(0), script);
      }
    }
  }

  public void check(Tokens statement) throws SQLException {
    int object = DdlHead.objectAt(statement);
    String kind = statement.at(object);
    int name = DdlHead.nameAt(statement, object);
    boolean creates = statement.is(0, "CREATE");
    if (statement.is(0, "RENAME") && kind.startsWith("TABLE")) {
      for (Tokens pair : statement.from(name).items()) {
        int to = pair.find(1, Set.of("TO"));
        new AlterTable(NamedTable.named(pair.dottedName(0), script), script)
            .renameTo(pair.dottedName(to + 1));
      }
    } else if (kind.equals("TABLE") && creates) {
      createTable(statement.dottedName(name), statement.from(statement.afterName(name)));
    } else if (kind.equals("TABLE")
        || (kind.equals("VIEW") && !creates && !statement.has("SELECT"))) {
      Tokens actions = statement.from(statement.skip(statement.afterName(name), "*"));
      new AlterTable(NamedTable.named(statement.dottedName(name), script), script).check(actions);
    } else if (kind.equals("VIEW")) {
      createView(statement, name);
    } else if (kind.equals("INDEX")) {
      createIndex(statement);
    } else if (!HARMLESS.contains(kind)) {
      new TokenScreen(script, statement)
          .requireHarmless(
              statement.verb() + " " + kind,
              "The database sees only ciphertext. If that is right here, send this through the database's own driver.");
    }
  }

  private void createTable(List<String> name, Tokens rest) throws SQLException {
    NamedTable table = NamedTable.listed(name, script);
    int query = queryAt(rest);
    Tokens definition = rest.slice(0, query);
    if (query < rest.size()) {
      if (table.isProtected()) {
        throw table.refusal(
            table.anyColumn(),
            "CREATE TABLE AS would fill it without encrypting",
            "Create the table empty, and fill it by INSERT.");
      }
      queries.feeding(withoutTail(rest.from(query)), "CREATE TABLE AS");
    }
    int elements = 0;
    if (definition.is(0, "PARTITION", "OF")) {
      table = table.inheriting(NamedTable.named(definition.dottedName(2), script));
      elements = definition.afterName(2);
    }
    for (Tokens parent :
        definition.inside(definition.findOutside(0, Set.of("INHERITS")) + 1).items()) {
      table = table.inheriting(NamedTable.named(parent.dottedName(0), script));
    }
    TableElements checks = new TableElements(table, script);
    for (Tokens element : definition.inside(elements).items()) {
      checks.element(element);
    }
    checks.options(
        definition.from(
            definition.is(elements, "(") ? definition.closing(elements) + 1 : elements));
  }

  /** Where the query of CREATE TABLE AS starts, or the end. MySQL lets AS be left out. */
  private static int queryAt(Tokens rest) {
    for (int i = 0; i < rest.size(); i = rest.is(i, "(") ? rest.closing(i) + 1 : i + 1) {
      int first = i;
      while (rest.is(first, "(")) {
        first++;
      }
      boolean common =
          rest.is(first, "WITH") && (rest.is(first + 1, "RECURSIVE") || rest.is(first + 2, "AS"));
      if (rest.is(first, "SELECT")
          || common
          || (rest.is(i - 1, "AS") && rest.isAny(first, STARTS_QUERY))) {
        return i;
      }
    }
    return rest.size();
  }

  private void createView(Tokens statement, int name) throws SQLException {
    Tokens query = withoutTail(statement.from(statement.findOutside(name, Set.of("AS")) + 1));
    if (query.size() > 0) {
      queries.view(query, statement.is(DdlHead.objectAt(statement) - 1, "MATERIALIZED"));
    }
  }

  /** A query without a closing WITH CHECK OPTION or WITH NO DATA. */
  private static Tokens withoutTail(Tokens query) {
    int end = query.size();
    while (query.isAny(end - 1, AFTER_QUERY) && !query.is(end, "WITH")) {
      end--;
    }
    return query.is(end, "WITH") ? query.slice(0, end) : query;
  }

  private void createIndex(Tokens statement) throws SQLException {
    int on = statement.findOutside(0, Set.of("ON"));
    if (on == statement.size()) {
      return; // ALTER INDEX.
    }
    int name = statement.skip(on + 1, "ONLY");
    TableElements checks =
        new TableElements(NamedTable.named(statement.dottedName(name), script), script);
    int keys = statement.find(name, Set.of("("));
    checks.keys(statement.inside(keys), statement.slice(0, on).has("UNIQUE"));
    checks.expression(
        statement.from(statement.findOutside(keys, Set.of("WHERE"))), "a partial index");
  }
}
