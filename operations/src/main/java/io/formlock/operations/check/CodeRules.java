package io.formlock.operations.check;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.backend.DatabaseCode;
import io.formlock.operations.check.Finding.Topic;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the triggers, checks, generated columns and routines that would see ciphertext. */
final class CodeRules {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_$]+");
  private static final int TRIAL_VALUES = 100;

  private final Inspector inspector;
  private final Backend backend;
  private final Map<RelationName, List<DatabaseCode>> attached = new HashMap<>();
  private final Map<String, Set<DatabaseCode>> byWord = new HashMap<>();

  CodeRules(Inspector inspector, Set<String> schemas) throws SQLException {
    this.inspector = inspector;
    this.backend = Backend.of(inspector.session());
    for (DatabaseCode code : backend.code(inspector.sql(), schemas)) {
      if (code.table() != null) {
        attached.computeIfAbsent(code.table(), table -> new ArrayList<>()).add(code);
      }
      // A trigger can use other tables than its own.
      if (code.text() != null
          && (code.table() == null || code.kind() == DatabaseCode.Kind.TRIGGER)) {
        words(code.text())
            .forEach(word -> byWord.computeIfAbsent(word, w -> new LinkedHashSet<>()).add(code));
      }
    }
  }

  private static Stream<String> words(String text) {
    return BETWEEN_WORDS.splitAsStream(text.toLowerCase(Locale.ROOT));
  }

  /** Judges a column, given some of its plaintext on which to try its checks. */
  List<Finding> apply(CheckedColumn target, ColumnCodec codec, List<String> sample)
      throws SQLException {
    List<RelationName> family = new ArrayList<>(List.of(target.table().name()));
    family.addAll(target.table().descendants());
    Set<DatabaseCode> nearby = new LinkedHashSet<>();
    for (RelationName table : family) {
      nearby.addAll(attached.getOrDefault(table, List.of()));
      byWord.getOrDefault(words(table.name()).findFirst().orElse(""), Set.of()).stream()
          .filter(code -> code.mentions(table.name()))
          .forEach(nearby::add);
    }
    Set<Finding> findings = new LinkedHashSet<>();
    for (DatabaseCode code : nearby) {
      if (!code.reaches(target.column(), family.contains(code.table()))) {
        continue;
      }
      String what = code.kind().noun + " " + code.name();
      findings.add(
          code.kind() == DatabaseCode.Kind.CHECK && rejects(code, target, codec, sample)
              ? target.error(
                  Topic.DATABASE_CODE,
                  "has " + what + ", which its ciphertext fails",
                  "Drop the check, or narrow the field's format to the values that pass it.")
              : target.warning(
                  Topic.DATABASE_CODE,
                  "is used by " + what + ", which would see ciphertext",
                  code.kind().wayOut));
    }
    return List.copyOf(findings);
  }

  /** Has the database evaluate a check on some ciphertexts, if it depends on nothing else. */
  private boolean rejects(
      DatabaseCode check, CheckedColumn target, ColumnCodec codec, List<String> sample)
      throws SQLException {
    if (sample.isEmpty()
        || target.table().columns().stream()
            .anyMatch(other -> !other.equals(target.column()) && check.mentions(other.name()))) {
      return false;
    }
    Session session = inspector.session();
    String name = session.quote(target.column().name());
    Column.Type type = target.column().type();
    StringJoiner rows = new StringJoiner(" UNION ALL ");
    try {
      for (String value : sample.subList(0, Math.min(TRIAL_VALUES, sample.size()))) {
        String literal = codec.storeLiteral(value, session.syntax()::literal);
        rows.add("SELECT " + backend.typed(literal, type, session) + " AS " + name);
      }
      return inspector
          .sql()
          .any("SELECT 1 FROM (%s) t WHERE NOT (%s)".formatted(rows, check.text()));
    } catch (SQLException e) {
      // A value that does not fit is reported elsewhere, and the check still gets its warning.
      if (String.valueOf(e.getSQLState()).startsWith("08")) {
        throw e;
      }
      return false;
    }
  }
}
