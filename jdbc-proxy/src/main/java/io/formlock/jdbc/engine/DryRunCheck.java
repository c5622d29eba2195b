package io.formlock.jdbc.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.compute.plan.MaskedStatement;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.dialect.DryRun;
import io.formlock.jdbc.ledger.PlanScope;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.jdbc.value.Supplied;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the database compile a {@link MaskedStatement}, so that a computed statement fails where the
 * database would reject it. The pieces that are run need not show such a fault.
 */
final class DryRunCheck implements DryRun.Sender {

  /** A lost connection, a failed transaction, a lack of resources, a timeout or a cancellation. */
  private static final String INTERRUPTIONS = "(08|25|40|53|55|57|58)...|70100|HYT00";

  /** What is bound in place of a parameter's value, so that it has the same type. */
  private static final Map<Class<?>, Object> STAND_INS =
      Stream.<Object>of(
              (short) 1,
              1,
              1L,
              1f,
              1d,
              BigDecimal.ONE,
              true,
              LocalDate.EPOCH,
              LocalDate.EPOCH.atStartOfDay(),
              Date.valueOf(LocalDate.EPOCH),
              Timestamp.valueOf(LocalDateTime.of(2000, 1, 1, 0, 0)))
          .collect(Collectors.toUnmodifiableMap(Object::getClass, Function.identity()));

  record Key(PlanScope scope, String sql, List<Class<?>> types) {}

  /** For the statements in which no fault was found, with the catalog's answers at that time. */
  static Cache<Key, Planned.Basis> newCache() {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(4 << 20)
        .<Key, Planned.Basis>weigher((key, basis) -> Math.max(1024, key.sql().length()))
        .build();
  }

  private final StatementExecutor owner;
  private final Planning planning;
  private final Connection real;
  private final List<@Nullable Argument> row;

  /** Those that the masked statement takes, in its order. */
  private final List<Argument> arguments = new ArrayList<>();

  DryRunCheck(StatementExecutor owner, List<@Nullable Argument> row) {
    this.owner = owner;
    this.planning = owner.connection().planning();
    this.real = owner.connection().real();
    this.row = row;
  }

  /** Throws the database's own error, which can quote only masks. */
  void check(Planned<Plan> planned) throws SQLException {
    if (!owner.connection().settings().mayCompute() || owner.isClosed()) {
      return; // It is about to be refused.
    }
    Resolution resolution = ((Plan.Computed) planned.value()).resolution();
    Piece masked =
        MaskedStatement.of(
            resolution,
            planning.locked(planning.catalog()::session),
            index -> Argument.at(row, index).supplied().value());
    for (int index : masked.parameters()) {
      arguments.add(Argument.at(row, index));
    }
    List<Class<?>> types = arguments.stream().<Class<?>>map(DryRunCheck::type).toList();
    Key key = new Key(planning.scope(), masked.sql(), types);
    Planned.Basis passed = owner.connection().engine().passedDryRuns.getIfPresent(key);
    if (passed != null && planning.isCurrent(new Planned<>(planned.value(), passed))) {
      return;
    }
    planning.admit(planned);
    DryRun dryRun = planning.inspector().session().dialect().dryRun();

    try {
      dryRun.compile(planning.inspector(), masked.sql(), this);
    } catch (SQLException error) {
      if (isFault(error, dryRun.judge(error), resolution, types)) {
        planning.tell(events -> events.statementFailed(error));
        throw error;
      }
      dryRun.recover(planning.inspector(), this);
    }
    owner.connection().engine().passedDryRuns.put(key, planned.basis());
  }

  /** The class that decides a parameter's type; Object if it takes more than that. */
  private static Class<?> type(Argument argument) {
    Supplied supplied = argument.supplied();
    Object value = supplied.value();
    return value != null
            && supplied.sqlType() == null
            && (value instanceof String || STAND_INS.containsKey(value.getClass()))
        ? value.getClass()
        : Object.class;
  }

  /** Any other error may come of a mask, such as one that is no UUID, and so proves nothing. */
  private boolean isFault(
      SQLException error, DryRun.Verdict verdict, Resolution resolution, List<Class<?>> types) {
    String state = String.valueOf(error.getSQLState());
    boolean typesAreReal =
        !types.contains(Object.class)
            && Stream.concat(resolution.reads().stream(), resolution.writes().stream())
                .noneMatch(column -> ColumnCodec.of(column, planning.dialect()).changesType());
    return state.matches(INTERRUPTIONS)
        || verdict == DryRun.Verdict.FAULT
        || (verdict == DryRun.Verdict.TYPE_FAULT && typesAreReal);
  }

  @Override
  public void sendWithParameters(String sql) throws SQLException {
    if (!(owner instanceof PreparedExecutor)) {
      send(sql);
      return;
    }
    try (PreparedStatement statement = real.prepareStatement(sql)) {
      for (int i = 1; i <= arguments.size(); i++) {
        Argument argument = arguments.get(i - 1);
        Class<?> type = type(argument);
        if (argument.supplied().value() == null) {
          argument.setter().set(statement, i);
        } else if (type == String.class) {
          statement.setString(i, null);
        } else if (type == Object.class) {
          Integer declared = argument.supplied().isStream() ? null : argument.supplied().sqlType();
          statement.setNull(i, declared == null ? Types.OTHER : declared);
        } else {
          statement.setObject(i, STAND_INS.get(type));
        }
      }
      statement.setQueryTimeout(owner.real().getQueryTimeout());
      statement.execute();
    }
  }

  @Override
  public void send(String sql) throws SQLException {
    try (Statement statement = real.createStatement()) {
      statement.setQueryTimeout(owner.real().getQueryTimeout());
      statement.execute(sql);
    }
  }
}
