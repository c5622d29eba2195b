package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ColumnClaims;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Which columns are protected: those that the policy lists, and those that a ledger does. */
final class Coverage implements ColumnClaims {
  final Formlock formlock;
  final PolicyEdits edits;
  private final Lease lease;
  private final List<ColumnName> listed;
  private final Set<String> listedTables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  Coverage(Lease lease, Formlock formlock) {
    this.lease = lease;
    this.formlock = formlock;
    this.edits = new PolicyEdits(formlock);
    this.listed = List.copyOf(PolicyEdits.columns(formlock));
    edits.dropped().forEach(column -> listedTables.add(column.table()));
    listed.forEach(column -> listedTables.add(column.table()));
  }

  /** Whether the policy has a table of this name in some schema. */
  boolean lists(String table) {
    return listedTables.contains(table);
  }

  /** Whether the policy or the ledger has a column of this very table. */
  boolean claims(RelationName table) throws SQLException {
    return !listedIn(table).isEmpty()
        || edits.dropped().stream()
            .anyMatch(column -> column.matchesTable(table.schema(), table.name()))
        || !ledger(table).entries(table.name()).isEmpty();
  }

  Ledger ledger(RelationName table) throws SQLException {
    return lease.ask(new Question.LedgerOf(table.schema()));
  }

  @Override
  public Relation describe(RelationName table) throws SQLException {
    return lease
        .ask(new Question.Description(table))
        .orElseThrow(() -> Errors.retry(table + " has just been dropped or renamed."));
  }

  private List<ColumnName> listedIn(RelationName table) {
    return lists(table.name())
        ? listed.stream().filter(c -> c.matchesTable(table.schema(), table.name())).toList()
        : List.of();
  }

  private Optional<FieldDefinition> fieldOf(RelationName table, String column) throws SQLException {
    Optional<FieldDefinition> field =
        formlock.policy().fieldOf(table.schema(), table.name(), column);
    return field.isPresent() || edits.dropped().isEmpty() ? field : keptField(table, column);
  }

  /** An earlier version's field, for a column that it has encrypted or that holds no values yet. */
  private Optional<FieldDefinition> keptField(RelationName table, String column)
      throws SQLException {
    List<FieldDefinition> earlier = edits.earlierFields(table, column);
    if (earlier.isEmpty()) {
      return Optional.empty();
    } else if (ledger(table).entry(table.name(), column).isEmpty() && isUnused(table, column)) {
      lease.recorder().provisional = true; // Another client may fill it.
      return Optional.of(earlier.get(0));
    }
    Optional<String> stored =
        ledger(table).entry(table.name(), column).map(entry -> entry.subject().definition());
    return earlier.stream()
        .filter(field -> stored.equals(Optional.of(field.canonical())))
        .findFirst();
  }

  /** Whether a column that has no entry was never seen to have one, or to hold values. */
  private boolean isUnused(RelationName name, String column) throws SQLException {
    CatalogHistory.Column key = new CatalogHistory.Column(name.schema(), name.name(), column);
    if (lease.history().releasable.contains(key)) {
      return false;
    }
    Relation table = describe(name);
    Optional<Column> found = table.column(column);
    if (found.isEmpty()
        || lease.unrecorded(() -> lease.ask(new Question.ContentsOf(table, found.get())))
            != Contents.VALUES) {
      return found.isPresent();
    }
    lease.askNow(new Question.LedgerOf(name.schema())); // Someone may just have enrolled it.
    lease.history().releasable.add(key);
    return false;
  }

  boolean protects(Relation table, String column) throws SQLException {
    for (Column each : table.columns()) {
      if (each.name().equalsIgnoreCase(column) && fieldOf(table.name(), each.name()).isPresent()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a name must exist: it is no recent edit's, or has been encrypted under that name. */
  private boolean isRequired(ColumnName column, String nearSchema) throws SQLException {
    RelationName table =
        new RelationName(Objects.requireNonNullElse(column.schema(), nearSchema), column.table());
    return !edits.added().contains(column)
        || ledger(table).entries().stream()
            .anyMatch(
                entry ->
                    entry.table().equalsIgnoreCase(column.table())
                        && entry.column().equalsIgnoreCase(column.column()));
  }

  @Override
  public boolean claims(RelationName table, String column) throws SQLException {
    return fieldOf(table, column).isPresent()
        || ledger(table).entry(table.name(), column).filter(e -> !e.isVoid()).isPresent();
  }

  /** No entry speaks for a temporary table. */
  @Override
  public Optional<Relation> owner(Relation table, String column) throws SQLException {
    Optional<Relation> owner = ColumnClaims.super.owner(table, column);
    boolean temporary = table.kind() == Relation.Kind.TEMPORARY && owner.equals(Optional.of(table));
    return temporary && fieldOf(table.name(), column).isEmpty() ? Optional.empty() : owner;
  }

  /**
   * A temporary table has no entries: only this connection, with this policy, can have filled it.
   */
  ColumnState state(Relation owner, String column) throws SQLException {
    return owner.kind() == Relation.Kind.TEMPORARY
        ? ColumnState.CURRENT
        : state(owner, column, fieldOf(owner.name(), column));
  }

  private ColumnState state(Relation owner, String column, Optional<FieldDefinition> wanted)
      throws SQLException {
    return ColumnState.of(formlock, ledger(owner.name()), owner, column, wanted);
  }

  /** Of how many of a table's columns the ledger does not say what the policy says. */
  int disagreements(Relation table) throws SQLException {
    int count = 0;
    for (Column column : table.columns()) {
      Optional<Relation> owner = owner(table, column.name());
      if (owner.isPresent() && state(owner.get(), column.name()) != ColumnState.CURRENT) {
        count++;
      }
    }
    return count;
  }

  Map<String, ProtectedColumn> protectedColumns(Relation table) throws SQLException {
    Map<String, ProtectedColumn> columns = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      Optional<Relation> owner = owner(table, column.name());
      Optional<FieldDefinition> field =
          owner.isPresent() ? field(owner.get(), column.name()) : Optional.empty();
      checkFamilyAgrees(table, column.name(), field);
      if (field.isPresent()) {
        columns.put(
            column.name(),
            new ProtectedColumn(table.name(), column, field.get(), formlock.cipher(field.get())));
      }
    }
    return Collections.unmodifiableMap(columns);
  }

  private Optional<FieldDefinition> field(Relation owner, String column) throws SQLException {
    Optional<FieldDefinition> wanted = fieldOf(owner.name(), column);
    if (owner.kind() == Relation.Kind.TEMPORARY) {
      return wanted;
    }
    Optional<LedgerEntry> entry = ledger(owner.name()).entry(owner.name().name(), column);
    String name = owner.name().name() + "." + column;
    if (entry.isPresent() && entry.get().isMigrating()) {
      // The whole table is closed, not just the column, because whole rows are being replaced.
      throw ColumnState.MIGRATING.error(name);
    } else if (wanted.isPresent() || entry.isEmpty()) {
      return wanted;
    }
    ColumnState state = state(owner, column);
    if (state == ColumnState.RECREATED) {
      return Optional.empty();
    } else if (state != ColumnState.DROPPED) {
      throw state.error(name);
    }
    return entry.get().field();
  }

  /** A query of a parent returns its children's rows too, so all must be stored alike. */
  private void checkFamilyAgrees(Relation table, String column, Optional<FieldDefinition> field)
      throws SQLException {
    for (RelationName member : table.descendants()) {
      Optional<FieldDefinition> own = fieldOf(member, column);
      if (field.isPresent() ? own.isPresent() && !own.equals(field) : claims(member, column)) {
        throw Errors.refused(
            "%s.%s is not protected in the same way as that column of %s, whose rows it includes"
                .formatted(table.name().name(), column, member.name()),
            "List the column of the topmost table in the policy; that covers its partitions and"
                + " children.");
      }
    }
  }

  /** Refuses a write that a typo or a rename could turn into stored plaintext. */
  void checkNothingMissing(Relation table, Collection<String> written) throws SQLException {
    List<RelationName> family = new ArrayList<>(table.ancestors());
    family.add(table.name());
    for (RelationName member : family) {
      for (ColumnName wanted : listedIn(member)) {
        if (!has(table, wanted.column()) && isRequired(wanted, member.schema())) {
          requireVisible(table.name(), "the policy lists " + wanted);
          throw missing("the policy lists %s, but %s has no such column", wanted, table.name());
        }
      }
    }
    for (ColumnName wanted : withoutTables(table.name().schema())) {
      for (String column : written) {
        if (column.equalsIgnoreCase(wanted.column()) && owner(table, column).isEmpty()) {
          requireVisible(
              new RelationName(
                  Objects.requireNonNullElse(wanted.schema(), table.name().schema()),
                  wanted.table()),
              "%s.%s may be %s under a new name".formatted(table.name().name(), column, wanted));
          throw missing(
              "the policy lists %s, but there is no such table, and %s would get plaintext",
              wanted, table.name().name() + "." + column);
        }
      }
    }
  }

  /**
   * Refuses to conclude anything from what a table seems to lack, if this user may be blind to it.
   */
  void requireVisible(RelationName table, String danger) throws SQLException {
    Optional<Hidden> hidden = lease.ask(new Question.HiddenParts(table));
    if (hidden.isPresent()) {
      throw Errors.refused(hidden.get().problem(danger), hidden.get().wayOut());
    }
  }

  private static SQLException missing(String problem, ColumnName wanted, Object where) {
    return Errors.refused(
        problem.formatted(wanted, where),
        "Correct the name in the policy or the schema. A schema migration that adds rows before the"
            + " schema is complete can connect with formlock.partialSchema=true.");
  }

  static boolean has(Relation table, String column) {
    return table.columns().stream().anyMatch(each -> each.name().equalsIgnoreCase(column));
  }

  /** Whether a table has a column named like one whose own table is missing. */
  boolean mayStandIn(RelationName table) throws SQLException {
    for (ColumnName wanted : withoutTables(table.schema())) {
      if (has(describe(table), wanted.column())) {
        return true;
      }
    }
    return false;
  }

  /** The policy's columns whose tables do not exist. */
  private List<ColumnName> withoutTables(String nearSchema) throws SQLException {
    List<ColumnName> missing = new ArrayList<>(listed);
    Set<String> schemas = new LinkedHashSet<>(List.of(nearSchema));
    Set<String> names = new TreeSet<>();
    for (ColumnName column : listed) {
      names.addAll(spellings(column.table()));
      if (column.schema() != null) {
        schemas.addAll(spellings(column.schema()));
      }
    }
    for (String schema : schemas) {
      if (!missing.isEmpty()) {
        lease.meanings(schema, names).stream()
            .filter(listing -> listing.kind() == Listing.Kind.TABLE)
            .forEach(listing -> strike(missing, listing.name()));
      }
    }
    if (!missing.isEmpty()) {
      lease.ask(new Question.AllTables()).forEach(table -> strike(missing, table));
    }
    List<ColumnName> required = new ArrayList<>();
    for (ColumnName column : missing) {
      if (isRequired(column, nearSchema)) {
        required.add(column);
      }
    }
    return required;
  }

  private List<String> spellings(String name) {
    return List.of(name, lease.session().naming().folding().apply(name));
  }

  private void strike(List<ColumnName> missing, RelationName table) {
    if (lists(table.name())) {
      missing.removeIf(column -> column.matchesTable(table.schema(), table.name()));
    }
  }

  /** Whether a schema has a table that the policy lists. */
  boolean hasListedTable(String schema) throws SQLException {
    List<String> names = listedTables.stream().flatMap(name -> spellings(name).stream()).toList();
    return lease.meanings(schema, names).stream()
        .anyMatch(found -> found.kind() == Listing.Kind.TABLE && !listedIn(found.name()).isEmpty());
  }
}
