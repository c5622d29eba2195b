package io.formlock.console.inspection;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.formlock.console.databases.Database;
import io.formlock.console.databases.Schema;
import io.formlock.console.jobs.Job;
import io.formlock.console.web.FormatText;
import io.formlock.operations.scan.Omission;
import io.formlock.operations.scan.Scan;
import io.formlock.operations.scan.Suggestion;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a scan had found at one moment, so that a page cannot call it finished and lack its results.
 *
 * @param waiting whether it was still running
 */
public record Suggestions(Job<Found> job, boolean waiting) {
  private static final Found NOTHING = new Found(List.of(), List.of(), Set.of(), Map.of());

  /**
   * A scan's result.
   *
   * @param fields the names that the policy had when it ran
   * @param hints by the name that the scan gave each column
   */
  public record Found(
      List<Suggestion> suggestions,
      List<Omission> omissions,
      Set<String> fields,
      Map<String, Hint> hints) {}

  /**
   * Why a column looks sensitive.
   *
   * @param offered false if the scan found no format for it
   */
  public record Hint(String reason, boolean offered) {}

  /**
   * The part of a suggestion that a policy still lacks.
   *
   * @param joins the field that takes the columns; null for a new one
   */
  public record Offer(Suggestion suggestion, List<ColumnName> columns, @Nullable String joins) {
    /** The format in words. */
    public String format() {
      return FormatText.of(suggestion.options());
    }

    /** The columns in words. */
    public String columnText() {
      return columns.stream().map(ColumnName::toString).collect(joining(", "));
    }
  }

  static Job<Found> start(Database database, Policy policy) {
    return Job.start(
        "",
        job -> {
          try (Connection connection = database.connect()) {
            Scan.Listener listener =
                (table, done, total) -> job.report("Scanning the tables", done, total);
            return index(Scan.run(connection, policy, Scan.DEFAULT_ROWS, listener), policy);
          }
        });
  }

  private static Found index(Scan.Result result, Policy policy) {
    Map<String, Hint> hints = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    result.omissions().forEach(each -> hints.put(each.subject(), new Hint(each.reason(), false)));
    for (Suggestion each : result.suggestions()) {
      each.columns().forEach(column -> hints.put(column.toString(), new Hint(each.reason(), true)));
    }
    Set<String> fields =
        policy.fields().stream().map(FieldDefinition::name).collect(Collectors.toSet());
    return new Found(result.suggestions(), result.omissions(), fields, hints);
  }

  /** Whether the scan has run to its end. */
  public boolean finished() {
    return !waiting && job.result() != null;
  }

  /** What the scan says of a column, if it looks sensitive. */
  public Optional<Hint> about(Schema.Column column) {
    Map<String, Hint> hints = found().hints();
    return Optional.ofNullable(hints.getOrDefault(column.listed(), hints.get(column.qualified())));
  }

  /** The columns that it found no format for, and the tables that it could not read. */
  public List<Omission> omissions() {
    return found().omissions();
  }

  /** The suggestions that a policy has not taken up. */
  public List<Offer> offers(Policy policy) {
    return found().suggestions().stream()
        .map(suggestion -> remainder(suggestion, policy))
        .filter(offer -> !offer.columns().isEmpty())
        .toList();
  }

  /** The one of them that holds a column. */
  public Optional<Offer> offer(Policy policy, ColumnName column) {
    return offers(policy).stream()
        .filter(offer -> offer.columns().stream().anyMatch(column::overlaps))
        .findFirst();
  }

  private Offer remainder(Suggestion suggestion, Policy policy) {
    List<ColumnName> lacking =
        suggestion.columns().stream()
            .filter(each -> policy.fieldOf(each.schema(), each.table(), each.column()).isEmpty())
            .toList();
    // Linked columns must share a field, so the rest follow one that has been placed already.
    Optional<String> joined =
        suggestion.columns().stream()
            .flatMap(each -> policy.fieldOf(each.schema(), each.table(), each.column()).stream())
            .map(FieldDefinition::name)
            .findFirst()
            .or(() -> Optional.of(suggestion.field()).filter(found().fields()::contains));
    return new Offer(suggestion, lacking, joined.orElse(null));
  }

  private Found found() {
    return waiting ? NOTHING : requireNonNullElse(job.result(), NOTHING);
  }
}
