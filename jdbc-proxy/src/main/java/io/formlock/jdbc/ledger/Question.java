package io.formlock.jdbc.ledger;

import io.formlock.jdbc.catalog.Column;
import io.formlock.jdbc.catalog.ForeignKey;
import io.formlock.jdbc.catalog.Hidden;
import io.formlock.jdbc.catalog.Inspector;
import io.formlock.jdbc.catalog.Listing;
import io.formlock.jdbc.catalog.Relation;
import io.formlock.jdbc.catalog.RelationName;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Something that the driver asks the database, and whose answer it keeps for a lease. */
sealed interface Question<T> {
  T ask(Inspector inspector) throws SQLException;

  /** What a word stands for in a schema. The lease asks many of these in one query. */
  record Meaning(String schema, String word) implements Question<List<Listing>> {
    @Override
    public List<Listing> ask(Inspector inspector) throws SQLException {
      return inspector.lookUp(schema, List.of(word));
    }
  }

  record Description(RelationName name) implements Question<Optional<Relation>> {
    @Override
    public Optional<Relation> ask(Inspector inspector) throws SQLException {
      return inspector.describe(name);
    }
  }

  record LedgerOf(String schema) implements Question<Ledger> {
    @Override
    public Ledger ask(Inspector inspector) throws SQLException {
      return new LedgerTable(inspector, schema).read();
    }
  }

  record ContentsOf(Relation table, Column column) implements Question<Contents> {
    @Override
    public Contents ask(Inspector inspector) throws SQLException {
      return Contents.of(inspector, table, column);
    }
  }

  record ForeignKeysFrom(RelationName table) implements Question<List<ForeignKey>> {
    @Override
    public List<ForeignKey> ask(Inspector inspector) throws SQLException {
      return inspector.foreignKeysFrom(table);
    }
  }

  /** Asked only on the way to a refusal or an enrolment, or where a hidden key would matter. */
  record HiddenParts(RelationName table) implements Question<Optional<Hidden>> {
    @Override
    public Optional<Hidden> ask(Inspector inspector) throws SQLException {
      return inspector.hides(table);
    }
  }

  record AllTables() implements Question<List<RelationName>> {
    @Override
    public List<RelationName> ask(Inspector inspector) throws SQLException {
      return inspector.tables();
    }
  }
}
