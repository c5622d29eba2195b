package io.formlock.jdbc.ledger;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Follows names through views, synonyms, inheritance, routines and rules, looking for protected
 * tables.
 */
final class ReferenceWalker {
  private static final Pattern OPERATOR = Pattern.compile("[-+*/<>=~!@#%^&|`?]+");

  private final Lease lease;
  private final Coverage coverage;
  private final RenameDetector renames;

  ReferenceWalker(Lease lease, Coverage coverage, RenameDetector renames) {
    this.renames = renames;
    this.lease = lease;
    this.coverage = coverage;
  }

  /**
   * What some words stand for in the search path and in any schema that one of them names.
   *
   * @param tables words that are asked about again if they are not known to be anything
   */
  List<Listing> meanings(Collection<String> words, Collection<String> tables) throws SQLException {
    Set<String> schemas = new LinkedHashSet<>(lease.session().searchPath());
    schemas.removeIf(lease.inspector()::isSystemSchema);
    if (schemas.isEmpty()) {
      schemas.add(""); // still finds out which words are schemas
    }
    long start = lease.ticker().nanos();
    List<Listing> listings = inAll(schemas, words, false);
    List<Question<?>> absent = absent(tables, listings, schemas);
    if (!absent.stream().allMatch(question -> lease.wasAskedSince(start, question))) {
      listings = inAll(schemas, words, true);
      absent = absent(tables, listings, schemas);
    }
    lease.recorder().absent.addAll(absent);
    return listings;
  }

  private List<Question<?>> absent(
      Collection<String> tables, List<Listing> listings, Set<String> schemas) {
    List<Question<?>> absent = new ArrayList<>();
    for (String table : tables) {
      if (!schemas.contains(table)
          && listings.stream().noneMatch(found -> isCalled(found, table))) {
        schemas.forEach(schema -> absent.add(new Question.Meaning(schema, table)));
      }
    }
    return absent;
  }

  private boolean isCalled(Listing listing, String word) {
    return listing.kind() != Listing.Kind.SCHEMA
        && lease.session().naming().sameTable(listing.name().name(), word);
  }

  /** Adds to the schemas those that it finds among the words. */
  private List<Listing> inAll(Set<String> schemas, Collection<String> words, boolean afresh)
      throws SQLException {
    List<Listing> listings = new ArrayList<>();
    Deque<String> pending = new ArrayDeque<>(schemas);
    while (!pending.isEmpty()) {
      String schema = pending.remove();
      for (Listing listing :
          afresh ? lease.meaningsNow(schema, List.copyOf(words)) : lease.meanings(schema, words)) {
        String name = listing.name().name();
        if (listing.kind() != Listing.Kind.SCHEMA) {
          listings.add(listing);
        } else if (!lease.inspector().isSystemSchema(name) && schemas.add(name)) {
          pending.add(name);
        }
      }
    }
    return listings;
  }

  /** Whether any of these is a protected table or leads to one. */
  boolean leadsToProtected(Collection<Listing> start) throws SQLException {
    Set<Listing> seen = new HashSet<>(start);
    Set<String> followed = new HashSet<>();
    for (Deque<Listing> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
      Listing listing = pending.remove();
      RelationName name = listing.name();
      if (listing.definition() instanceof Hidden
          || (listing.kind() == Listing.Kind.TABLE
              && (coverage.claims(name) || !renames.in(name).isEmpty()))) {
        return true;
      }
      // A partition mentions only its parent: there is no need to ask about that twice.
      if (!listing.mentions().isEmpty() && followed.add(name.schema() + listing.mentions())) {
        Set<String> words = new HashSet<>(listing.mentions());
        words.add(name.schema());
        meanings(words, List.of()).stream().filter(seen::add).forEach(pending::add);
      }
    }
    return false;
  }

  /** Refuses what the database would run for a relation, where the planner cannot see it. */
  void refuseUnseenCode(Relation relation, Set<String> events) throws SQLException {
    RelationName name = relation.name();
    if (!lease.inspector().hasRulesAndOperators()
        || !(relation.isView() || (!events.isEmpty() && !coverage.claims(name)))) {
      return;
    }
    for (Listing listing : lease.meanings(name.schema(), List.of(name.name()))) {
      if (listing.kind() == Listing.Kind.VIEW) {
        refuseOperators(listing.mentions());
      } else if (listing.kind() == Listing.Kind.RULE
          && listing.definition() instanceof Definition.Text event
          && events.contains(event.code())
          && leadsToProtected(List.of(listing))) {
        throw Errors.refused(
            "a rule rewrites each %s on %s into a statement on a table with encrypted columns"
                .formatted(event.code(), name),
            "Write to that table directly.");
      }
    }
  }

  /** Refuses an operator among some words whose function leads to a protected table. */
  void refuseOperators(Collection<String> words) throws SQLException {
    if (!lease.inspector().hasRulesAndOperators()
        || words.stream().noneMatch(OPERATOR.asMatchPredicate())) {
      return;
    }
    for (Listing listing : meanings(words, List.of())) {
      if (listing.kind() == Listing.Kind.OPERATOR && leadsToProtected(List.of(listing))) {
        throw Errors.refused(
            "the function of the operator " + listing.name() + " may touch an encrypted column",
            "Write its query into the statement.");
      }
    }
  }
}
