package io.formlock.jdbc.ledger;

import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Answers a planner's questions about the names in a statement. */
final class Names {
  private static final Set<String> WRITING_WORDS =
      Set.of("insert", "update", "merge", "replace", "copy", "load");

  private final Lease lease;
  private final Coverage coverage;

  private final Reach reach;

  Names(Lease lease, Coverage coverage, Strays strays) {

    this.lease = lease;
    this.coverage = coverage;
    this.reach = new Reach(lease, coverage, strays);
  }

  private List<String> folded(Collection<Identifier> names) {
    return names.stream().map(lease.session().naming()::fold).toList();
  }

  private static boolean has(Collection<String> words, Set<String> keywords) {
    return words.stream().anyMatch(word -> keywords.contains(word.toLowerCase(Locale.ROOT)));
  }

  boolean mayReach(Collection<Identifier> all, Collection<Identifier> tables, boolean partialSchema)
      throws SQLException {
    List<String> words = folded(all).stream().distinct().toList();
    boolean writes = has(words, WRITING_WORDS);
    Notes notes = lease.notes();
    notes.writes |= writes;
    notes.deletes |= has(words, Set.of("delete", "truncate"));
    notes.drops |= has(words, Set.of("drop")) && !has(words, Set.of("rename"));
    if (words.stream().anyMatch(coverage::lists)) {
      return true;
    }
    List<Listing> listings = reach.meanings(words, folded(tables));
    if (reach.leadsToProtected(listings)) {
      return true;
    }
    if (writes && !partialSchema) {
      for (Listing listing : listings) {
        if (listing.kind() == Listing.Kind.TABLE && coverage.mayStandIn(listing.name())) {
          return true;
        }
      }
    }
    return false;
  }

  boolean routineMayReach(List<Identifier> name) throws SQLException {
    return reach.leadsToProtected(routines(name));
  }

  List<Listing> routines(List<Identifier> name) throws SQLException {
    return reach.meanings(folded(name), List.of()).stream()
        .filter(listing -> listing.kind() == Listing.Kind.ROUTINE)
        .toList();
  }

  Optional<Relation> relation(List<Identifier> name) throws SQLException {
    List<String> parts = folded(name);
    String table = parts.get(parts.size() - 1);
    String qualifier = parts.size() == 1 ? null : parts.get(parts.size() - 2);
    List<Question.Description> places =
        lease.inspector().schemasOf(qualifier, table).stream()
            .map(schema -> new Question.Description(new RelationName(schema, table)))
            .toList();
    long start = System.nanoTime();
    for (boolean afresh : new boolean[] {false, true}) {
      for (Question.Description place : places) {
        Optional<Relation> found = afresh ? lease.askSince(start, place) : lease.ask(place);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    lease.notes().absent.addAll(places);
    return Optional.empty();
  }
}
