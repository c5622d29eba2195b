package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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

  /** Those of some names that stand for something else under another search path. */
  record AmbiguousNames(Set<String> names) implements Question<List<String>> {
    @Override
    public List<String> ask(Inspector inspector) throws SQLException {
      List<String> path = inspector.session().searchPath();
      Set<String> seen = new HashSet<>();
      Set<String> ambiguous = new TreeSet<>();
      for (RelationName found : inspector.namesakes(names)) {
        if (!seen.add(found.name()) || !path.contains(found.schema())) {
          ambiguous.add(found.name());
        }
      }
      return List.copyOf(ambiguous);
    }
  }

  record AnyCodeSetsSearchPath() implements Question<Boolean> {
    @Override
    public Boolean ask(Inspector inspector) throws SQLException {
      return inspector.anyCodeSetsSearchPath();
    }
  }

  record AllTables() implements Question<List<RelationName>> {
    @Override
    public List<RelationName> ask(Inspector inspector) throws SQLException {
      return inspector.tables();
    }
  }
}
