package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Relation;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.policy.ColumnName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Brings a database to what a policy says, in place.
 *
 * <pre>{@code
 * Migration migration = Migration.plan(connection, formlock);   // show steps() and obstacles()
 * migration.run(Progress.NONE);
 * }</pre>
 *
 * <p>All the values change in one transaction, so an interruption at any moment loses nothing, and
 * running it again finishes the job. One thread at a time.
 */
public final class Migration {
  private static final Pattern CONSTRAINT =
      Pattern.compile("(?i)constraint [\"`']([\\w.$]+)[\"`']");

  private final Inspector inspector;
  private final Formlock formlock;
  private final MigrationOptions options;
  private final MigrationPlanner planned;
  private boolean valuesAreGood;

  /**
   * What a run did.
   *
   * @param steps fewer than planned if another migration has done some of them meanwhile
   * @param rows how many rows were rewritten
   */
  public record Result(List<Step> steps, long rows) {}

  private Migration(Inspector inspector, Formlock formlock, MigrationOptions options)
      throws SQLException {
    this.inspector = inspector;
    this.formlock = formlock;
    this.options = options;
    this.planned = new MigrationPlanner(inspector, formlock, options);
  }

  /**
   * Works out what has to be done, and changes nothing.
   *
   * @param connection of the database's own driver, in auto-commit mode, as the tables' owner
   */
  public static Migration plan(Connection connection, Formlock formlock) throws SQLException {
    return plan(connection, formlock, MigrationOptions.DEFAULT);
  }

  /** The same, with options. */
  public static Migration plan(Connection connection, Formlock formlock, MigrationOptions options)
      throws SQLException {
    if (connection.getClass().getName().startsWith("io.formlock.")) {
      throw new FormlockException(
          "a migration needs the database's own URL or connection; leave out 'formlock:'");
    } else if (!connection.getAutoCommit()) {
      throw new FormlockException("a migration needs a connection in auto-commit mode");
    }
    return new Migration(Inspector.of(connection), formlock, options);
  }

  /** One for each column that is not as the policy says; none if there is nothing to do. */
  public List<Step> steps() {
    return planned.changes.stream().map(Change::step).toList();
  }

  /** What must be mended before it can run. */
  public List<Obstacle> obstacles() {
    return List.copyOf(planned.obstacles);
  }

  /** The policy's columns whose tables do not exist yet, where that does not stop the migration. */
  public List<ColumnName> awaitedColumns() {
    return List.copyOf(planned.awaited);
  }

  /** Reads every value that would be converted and returns the bad ones. Changes nothing. */
  public List<BadValues> checkValues(Progress progress) throws SQLException {
    Set<String> blocked =
        planned.obstacles.stream().map(Obstacle::subject).collect(Collectors.toSet());
    List<Change> readable = new ArrayList<>(planned.changes);
    readable.removeIf(change -> blocked.contains(change.site().toString()));
    List<BadValues> found = new ArrayList<>();
    for (Map.Entry<Relation, List<Change>> table : Change.byTable(readable).entrySet()) {
      List<Converter> converters =
          Converter.of(formlock, inspector.session().dialect(), table.getValue());
      found.addAll(new ValueScan(inspector, formlock, table.getKey(), converters).run(progress));
    }
    valuesAreGood = found.isEmpty();
    return found;
  }

  /**
   * Does it, after {@link #checkValues} unless that has been called and found nothing. Applications
   * cannot use the tables meanwhile.
   *
   * @throws BadValuesException if some values cannot be converted
   * @throws FormlockException if there are obstacles, or more to do than was planned
   */
  @SuppressWarnings("try")
  public Result run(Progress progress) throws SQLException {
    requireNoObstacles();
    if (planned.changes.isEmpty()) {
      return new Result(List.of(), 0);
    }
    RowReplacer replacer = Backend.of(inspector.session()).rowReplacer(inspector);
    try (Undo alone = replacer.excludeOthers(new Fence(inspector, options.patience()))) {
      Migration current = new Migration(inspector, formlock, options);
      current.requireNoObstacles();
      if (!current.planned.changes.stream().allMatch(this::allows)) {
        throw new FormlockException(
            "the database has changed since the plan was made, so nothing was done; plan again");
      } else if (current.planned.changes.isEmpty()) {
        return new Result(List.of(), 0);
      }
      List<BadValues> bad = valuesAreGood ? List.of() : current.checkValues(progress);
      if (!bad.isEmpty()) {
        throw new BadValuesException(bad);
      }
      Switchover switchover =
          new Switchover(
              inspector, replacer, formlock, current.planned.changes, options.patience(), progress);
      return new Result(current.steps(), switchover.run());
    } catch (SQLException e) {
      throw withoutValues(e, replacer);
    }
  }

  /** Whether a change does to values no more than was shown to the operator. */
  private boolean allows(Change change) {
    return !change.rewritesValues()
        || planned.changes.stream()
            .anyMatch(
                shown ->
                    shown.site().isSameColumnAs(change.site())
                        && Change.definition(shown.from())
                            .equals(Change.definition(change.from())));
  }

  private void requireNoObstacles() {
    if (!planned.obstacles.isEmpty()) {
      throw new FormlockException(
          planned.obstacles.stream().map(Obstacle::toString).collect(Collectors.joining(" ")));
    }
  }

  /** A database's complaint about a row quotes the row, so only its kind is passed on. */
  private static SQLException withoutValues(SQLException failure, RowReplacer replacer) {
    String message = String.valueOf(failure.getMessage());
    String state = String.valueOf(failure.getSQLState());
    if (Errors.isOwn(failure)
        || !(state.matches("(01|22|23|P0|45).*") || replacer.isAboutRow(failure))) {
      return failure;
    }
    Matcher constraint = CONSTRAINT.matcher(message);
    return new SQLException(
        "Formlock: the database would not take the converted rows (SQLState %s%s), so nothing was changed. A check, generated column, partition bound or index that looks into a protected column sees ciphertext: change or drop it."
            .formatted(state, constraint.find() ? ", constraint " + constraint.group(1) : ""),
        state,
        failure.getErrorCode());
  }
}
