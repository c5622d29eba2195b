package io.formlock.jdbc.resolve;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can see: those of one query level, then those around it.
 *
 * @param columns what an unqualified name can mean, in the order of {@code *}
 * @param aliases select items that a name can mean if no column has it
 * @param preferred select items that a name means even if a column has it
 * @param tables the common table expressions that this level defines
 */
record NameScope(
    Naming naming,
    @Nullable NameScope outer,
    List<Source> sources,
    List<Attribute> columns,
    List<Attribute> aliases,
    List<Attribute> preferred,
    Map<String, Source.Contents> tables) {

  static NameScope empty(Naming naming) {
    return new NameScope(naming, null, List.of(), List.of(), List.of(), List.of(), Map.of());
  }

  /** A level inside this one. */
  NameScope inner(List<Source> innerSources, List<Attribute> innerColumns) {
    return new NameScope(naming, this, innerSources, innerColumns, List.of(), List.of(), Map.of());
  }

  NameScope inner(Source source) {
    return inner(List.of(source), source.attributes());
  }

  /** A level inside this one that holds a common table expression. */
  NameScope withTable(String name, Source.Contents table) {
    return new NameScope(
        naming, this, List.of(), List.of(), List.of(), List.of(), Map.of(name, table));
  }

  /** This level with other FROM items and columns. */
  NameScope with(List<Source> otherSources, List<Attribute> otherColumns) {
    return new NameScope(naming, outer, otherSources, otherColumns, aliases, preferred, tables);
  }

  NameScope withAliases(List<Attribute> fallback, List<Attribute> first) {
    return new NameScope(naming, outer, sources, columns, fallback, first, tables);
  }

  /** The common table expression of this name. */
  Source.@Nullable Contents table(String name, boolean ignoreCase) {
    for (NameScope level = this; level != null; level = level.outer) {
      for (Map.Entry<String, Source.Contents> table : level.tables.entrySet()) {
        if (ignoreCase
            ? table.getKey().equalsIgnoreCase(name)
            : naming.sameTable(table.getKey(), name)) {
          return table.getValue();
        }
      }
    }
    return null;
  }

  /** The innermost FROM item that a qualifier names. */
  @Nullable Source source(List<String> qualifier) {
    for (NameScope level = this; level != null; level = level.outer) {
      for (Source source : level.sources) {
        if (isNamed(source, qualifier)) {
          return source;
        }
      }
    }
    return null;
  }

  /**
   * The column that a name means: {@link Attribute#UNKNOWN} if it can only belong to something that
   * the catalog does not describe, and null if it means nothing.
   */
  @Nullable Attribute column(List<String> name) throws SQLException {
    List<String> qualifier = name.subList(0, name.size() - 1);
    String last = name.get(name.size() - 1);
    boolean mayBeHidden = false;
    for (NameScope level = this; level != null; level = level.outer) {
      List<Attribute> candidates = qualifier.isEmpty() ? level.columns : level.columnsOf(qualifier);
      Attribute found = qualifier.isEmpty() ? named(level.preferred, last) : null;
      found = found != null ? found : named(candidates, last);
      found = found != null || !qualifier.isEmpty() ? found : level.alias(last);
      if (found != null) {
        ProtectedColumn secret = found.value().secret();
        if (mayBeHidden && secret != null) {
          throw ambiguous(secret);
        }
        return found;
      }
      mayBeHidden |= candidates.stream().anyMatch(Attribute::isUnknown);
    }
    return mayBeHidden ? Attribute.UNKNOWN : null;
  }

  /**
   * Whether an alias hides an outer column depends on the database and on where the name stands.
   */
  private @Nullable Attribute alias(String name) throws SQLException {
    Attribute alias = named(aliases, name);
    Attribute hidden = alias == null || outer == null ? null : outer.column(List.of(name));
    if (alias != null && hidden != null) {
      requireAlike(alias, hidden);
    }
    return alias;
  }

  /**
   * The first of some columns to have a name. Two may share it only if they are encrypted alike.
   */
  @Nullable Attribute named(List<Attribute> candidates, String name) throws SQLException {
    Attribute found = null;
    for (Attribute candidate : candidates) {
      if (naming.sameColumn(candidate.name(), name)) {
        if (found != null) {
          requireAlike(found, candidate);
        } else {
          found = candidate;
        }
      }
    }
    return found;
  }

  /** What searching it costs. */
  int size() {
    int size = 0;
    for (NameScope level = this; level != null; level = level.outer) {
      size += 1 + level.columns.size() + level.aliases.size();
    }
    return size;
  }

  /** A protected column that is in sight. */
  @Nullable ProtectedColumn secret() {
    for (NameScope level = this; level != null; level = level.outer) {
      for (Source source : level.sources) {
        if (source.secret() != null) {
          return source.secret();
        }
      }
    }
    return null;
  }

  private static void requireAlike(Attribute one, Attribute other) throws SQLException {
    ProtectedColumn first = one.value().secret();
    ProtectedColumn second = other.value().secret();
    if (first != null && (second == null || !CiphertextRules.sameField(List.of(first, second)))) {
      throw ambiguous(first);
    } else if (first == null && second != null) {
      throw ambiguous(second);
    }
  }

  private static SQLException ambiguous(ProtectedColumn column) {
    return Errors.refused(
        "an unqualified name could mean the encrypted column " + column + " or another column",
        "Qualify it with its table's name or alias.");
  }

  private List<Attribute> columnsOf(List<String> qualifier) {
    List<Attribute> found = new ArrayList<>();
    for (Source source : sources) {
      if (isNamed(source, qualifier)) {
        found.addAll(source.attributes());
      }
    }
    return found;
  }

  private boolean isNamed(Source source, List<String> qualifier) {
    int size = qualifier.size();
    Relation relation = source.relation();
    return naming.sameTable(source.name(), qualifier.get(size - 1))
        && (size == 1
            || relation == null
            || naming.sameTable(relation.name().schema(), qualifier.get(size - 2)));
  }
}
