package io.formlock.jdbc.ledger;

import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** AnswerCache a planner's questions about the names in a statement. */
public final class NameLookup {
  private static final Set<String> WRITING_WORDS =
      Set.of("insert", "update", "merge", "replace", "copy", "load");

  private static final Set<String> RULE_EVENTS = Set.of("insert", "update", "delete");

  private final Lease lease;
  private final SideQueries side;
  private final ActivePolicy policy;
  private final CurrentScope scope;

  NameLookup(SideQueries side, Lease lease, ActivePolicy policy, CurrentScope scope) {
    this.side = side;
    this.lease = lease;
    this.policy = policy;
    this.scope = scope;
  }

  private RenameDetector renames() {
    return new RenameDetector(side, lease, policy.coverage());
  }

  private ReferenceWalker references() {
    return new ReferenceWalker(lease, policy.coverage(), renames());
  }

  private List<String> folded(Collection<Identifier> names) throws SQLException {
    return names.stream().map(scope.get().session().naming()::fold).toList();
  }

  private static boolean has(Collection<String> words, Set<String> keywords) {
    return words.stream().anyMatch(word -> keywords.contains(word.toLowerCase(Locale.ROOT)));
  }

  public boolean mayReach(Collection<Identifier> all, Collection<Identifier> tables)
      throws SQLException {
    List<String> words = folded(all).stream().distinct().toList();
    boolean writes = has(words, WRITING_WORDS);
    DependencyRecorder recorder = lease.recorder();
    recorder.writes |= writes;
    recorder.deletes |= has(words, Set.of("delete", "truncate"));
    recorder.drops |= has(words, Set.of("drop")) && !has(words, Set.of("rename"));
    if (!tables.isEmpty()) {
      words.stream()
          .map(word -> word.toLowerCase(Locale.ROOT))
          .filter(RULE_EVENTS::contains)
          .forEach(recorder.events::add);
    }
    references().refuseOperators(words);
    if (words.stream().anyMatch(policy.coverage()::lists)) {
      return true;
    }
    List<Listing> listings = references().meanings(words, folded(tables));
    if (references().leadsToProtected(listings)) {
      return true;
    }
    if (writes && !scope.lastKnown().partialSchema()) {
      for (Listing listing : listings) {
        if (listing.kind() == Listing.Kind.TABLE && policy.coverage().mayStandIn(listing.name())) {
          return true;
        }
      }
    }
    return false;
  }

  public boolean routineMayReach(List<Identifier> name) throws SQLException {
    return references().leadsToProtected(routines(name));
  }

  public List<Listing> routines(List<Identifier> name) throws SQLException {
    return references().meanings(folded(name), List.of()).stream()
        .filter(listing -> listing.kind() == Listing.Kind.ROUTINE)
        .toList();
  }

  public Optional<Relation> relation(List<Identifier> name) throws SQLException {
    List<String> parts = folded(name);
    String table = parts.get(parts.size() - 1);
    String qualifier = parts.size() == 1 ? null : parts.get(parts.size() - 2);
    List<Question.Description> places =
        lease.inspector().schemasOf(qualifier, table).stream()
            .map(schema -> new Question.Description(new RelationName(schema, table)))
            .toList();
    long start = lease.ticker().nanos();
    for (boolean afresh : new boolean[] {false, true}) {
      for (Question.Description place : places) {
        Optional<Relation> found = afresh ? lease.askSince(start, place) : lease.ask(place);
        if (found.isPresent()) {
          references().refuseUnseenCode(found.get(), lease.recorder().events);
          return found;
        }
      }
    }
    lease.recorder().absent.addAll(places);
    return Optional.empty();
  }

  public Map<String, ProtectedColumn> protectedColumns(Relation table) throws SQLException {
    return policy.protectedColumns(table);
  }

  public Map<String, ProtectedColumn> columnsToGuard(Relation table) throws SQLException {
    Map<String, ProtectedColumn> columns = new LinkedHashMap<>(protectedColumns(table));
    if (table.kind() == Relation.Kind.TABLE) {
      for (RenameDetector.Suspect suspect : renames().in(table.name())) {
        columns.putIfAbsent(suspect.column().column().name(), suspect.column());
        lease.recorder().unsettled = true;
      }
    }
    return columns;
  }

  public void checkWrite(Relation table, Collection<String> columns) throws SQLException {
    if (!scope.lastKnown().partialSchema()) {
      policy.coverage().checkNothingMissing(table, columns);
    }
    for (ProtectedColumn column : protectedColumns(table).values()) {
      Admission.refuse(column, Fit.filledByDatabase(column.column()));
    }
  }

  public boolean hasMetSettingCode() {
    return SessionChangingCode.changesSettings(lease.recorder().answers.values());
  }

  /** Whether a trigger or routine that runs just before could give these names other meanings. */
  public boolean codeCouldRedirect(Collection<Identifier> names) throws SQLException {
    return !lease.ask(new Question.AmbiguousNames(Set.copyOf(folded(names)))).isEmpty()
        && lease.ask(new Question.AnyCodeSetsSearchPath());
  }

  /** What the driver is overlooking in the latest edit of the policy; see {@link PolicyEdits}. */
  public List<String> editProblems() throws SQLException {
    Coverage latest = new Coverage(lease, policy.formlock().latest());
    List<String> problems = new ArrayList<>();
    for (ColumnName column : latest.edits.dropped()) {
      Optional<Relation> table = tableOf(column);
      if (table.isPresent() && latest.protects(table.get(), column.column())) {
        problems.add(
            "the policy no longer lists "
                + column
                + ", which stays encrypted until a migration or a restart");
      }
    }
    for (ColumnName column : latest.edits.added()) {
      if (tableOf(column).filter(table -> Coverage.has(table, column.column())).isEmpty()) {
        problems.add("the policy now lists " + column + ", which does not exist");
      }
    }
    return problems;
  }

  /** The table that a name in the policy stands for, in whichever case the database has it. */
  public Optional<Relation> tableOf(ColumnName column) throws SQLException {
    List<String> parts =
        Stream.of(column.schema(), column.table()).filter(Objects::nonNull).toList();
    Optional<Relation> found =
        relation(parts.stream().map(part -> new Identifier(part, false)).toList());
    return found.isPresent() ? found : relation(parts.stream().map(Identifier::exact).toList());
  }
}
