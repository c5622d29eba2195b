package io.formlock.jdbc.resolve;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.TextEquality;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.schema.CharacterSet;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A catalog of one schema that needs no database. Each change to it makes earlier plans stale. */
public final class MemoryCatalog implements Catalog {
  private record Version(int number) implements Planned.Basis {}

  private final Formlock formlock;
  private final Session session;
  private final Map<String, Relation> relations = new HashMap<>();
  private final Map<String, Definition> routines = new HashMap<>();
  private int version;

  public MemoryCatalog(Dialect dialect, Formlock formlock) {
    Syntax syntax = Syntax.of(dialect.language());
    this.formlock = formlock;
    this.session =
        new Session(
            dialect,
            syntax,
            new Naming(syntax::fold, false, true),
            List.of(syntax.fold("app")),
            "",
            new Session.Origin("memory", "", ""));
  }

  /**
   * Adds or replaces a table, with columns such as {@code "id int, born date, name varchar(40)"}.
   * Text compares exactly.
   */
  public MemoryCatalog table(String name, String columns) {
    return add(name, Relation.Kind.TABLE, columns, Definition.NONE);
  }

  public MemoryCatalog view(String name, String columns, String query) {
    return add(name, Relation.Kind.VIEW, columns, new Definition.Text(query));
  }

  public MemoryCatalog routine(String name, String body) {
    routines.put(fold(name), new Definition.Text(body));
    version++;
    return this;
  }

  private MemoryCatalog add(String name, Relation.Kind kind, String columns, Definition query) {
    relations.put(
        fold(name),
        new Relation(
            new RelationName(session.searchPath().get(0), fold(name)),
            kind,
            Stream.of(columns.split(", ")).map(this::column).toList(),
            List.of(),
            query,
            List.of(),
            List.of(),
            ""));
    version++;
    return this;
  }

  private Column column(String definition) {
    List<String> parts = List.of(definition.split("[ ()]"));
    String type = parts.get(1);
    int jdbcType =
        Map.of("int", Types.INTEGER, "date", Types.DATE, "varchar", Types.VARCHAR).get(type);
    int width = parts.size() > 2 ? Integer.parseInt(parts.get(2)) : Integer.SIZE;
    String declared = definition.substring(parts.get(0).length() + 1);
    return new Column(
        fold(parts.get(0)),
        new Column.Type(
            jdbcType, type, declared, width, 0, "utf8mb4", CharacterSet.UNICODE, "", false),
        Set.of());
  }

  private String fold(String name) {
    return session.syntax().fold(name);
  }

  private String last(List<Identifier> name) {
    return session.naming().fold(name.get(name.size() - 1));
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public TextEquality collations() {
    return new TextEquality() {
      @Override
      public boolean equates(String type, String collation, String one, String other) {
        return one.equals(other);
      }

      @Override
      public String foldToAscii(String type, String collation, String value) {
        return value.matches("[ -~]*") ? value : null;
      }
    };
  }

  @Override
  public Policy policy() {
    return formlock.policy();
  }

  @Override
  public boolean mayReach(Collection<Identifier> words, Collection<Identifier> tables) {
    Set<String> seen = new HashSet<>();
    return words.stream().anyMatch(word -> reaches(session.naming().fold(word), seen));
  }

  private boolean reaches(String name, Set<String> seen) {
    if (policy().fields().stream()
        .flatMap(field -> field.columns().stream())
        .anyMatch(column -> column.table().equalsIgnoreCase(name))) {
      return true;
    }
    Definition code =
        relations.containsKey(name) ? relations.get(name).definition() : routines.get(name);
    return seen.add(name)
        && code instanceof Definition.Text text
        && Stream.of(text.code().split("\\W+")).anyMatch(word -> reaches(fold(word), seen));
  }

  @Override
  public boolean routineMayReach(List<Identifier> name) {
    return routines.containsKey(last(name)) && reaches(last(name), new HashSet<>());
  }

  @Override
  public boolean hasMetSettingCode() {
    return false;
  }

  @Override
  public boolean codeCouldRedirect(Collection<Identifier> names) {
    return false;
  }

  @Override
  public List<Definition> routineBodies(List<Identifier> name) {
    return Stream.ofNullable(routines.get(last(name))).toList();
  }

  @Override
  public Optional<Relation> relation(List<Identifier> name) {
    return Optional.ofNullable(relations.get(last(name)));
  }

  @Override
  public Map<String, ProtectedColumn> protectedColumns(Relation table) {
    Map<String, ProtectedColumn> found = new LinkedHashMap<>();
    RelationName name = table.name();
    for (Column column : table.columns()) {
      for (FieldDefinition field : policy().fields()) {
        if (field.columns().stream()
            .anyMatch(listed -> listed.matches(name.schema(), name.name(), column.name()))) {
          found.put(
              column.name(),
              new ProtectedColumn(name, column, field, formlock.field(field.name())));
        }
      }
    }
    return found;
  }

  @Override
  public Map<String, ProtectedColumn> columnsToGuard(Relation table) {
    return protectedColumns(table);
  }

  /** No column here has a default, and there is no ledger to disagree with. */
  @Override
  public void checkWrite(Relation table, Collection<String> columns) {}

  /** Its answers are never behind. */
  @Override
  public void lookAgain() {}

  @Override
  public <T> Planned<T> plan(Work<T> planner) throws SQLException {
    return new Planned<>(planner.run(), new Version(version));
  }

  @Override
  public boolean isCurrent(Planned<?> planned) {
    return planned.basis().equals(new Version(version));
  }
}
