package io.formlock.jdbc.wrap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.compute.MaskedStatement;
import io.formlock.jdbc.compute.Piece;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Product;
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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the database compile a {@link MaskedStatement}, so that a computed statement fails where the
 * database would reject it. The pieces that are run need not show such a fault.
 */
final class Validation {
  /** Grouping, ordering, windows, syntax, privileges, names, collations and missing features. */
  private static final String POSTGRESQL_FAULTS =
      "42(803|P10|P20|601|501|702|703|704|712|809|P01|P09|P19|P21|P22)|0A000";

  private static final String POSTGRESQL_TYPE_FAULTS = "42(883|804|846|725)";

  /** The same for MariaDB and MySQL, whose states do not tell them from a mask's own faults. */
  private static final Set<Integer> MYSQL_FAULTS =
      Set.of(
          1052, 1054, 1055, 1056, 1064, 1066, 1093, 1111, 1140, 1142, 1143, 1221, 1222, 1235, 1241,
          1247, 1248, 1250, 1253, 1267, 1270, 1271, 1305, 1463, 1582, 3028, 3029, 3065, 3593, 4009,
          4010, 4011, 4012, 4013, 4014, 4015, 4016, 4017, 4018, 4074, 4078, 4079);

  private static final String H2_FAULTS =
      "42...|21S02|HY004|07001|90(016|022|052|054|059|068|096|130|136|145|157)";

  private static final String H2_TYPE_FAULTS = "90110";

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

  private static final String NAME = "formlock_validation";

  /** The statements in which no fault was found, with the catalog's answers at that time. */
  private static final Cache<Key, Planned.Basis> PASSED =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(4 << 20)
          .<Key, Planned.Basis>weigher((key, basis) -> Math.max(1024, key.sql().length()))
          .build();

  private record Key(Object scope, String sql, List<Class<?>> types) {}

  private final ProtectedStatement owner;
  private final Planning planning;
  private final Connection real;
  private final List<@Nullable Argument> row;

  Validation(ProtectedStatement owner, List<@Nullable Argument> row) {
    this.owner = owner;
    this.planning = owner.connection().planning();
    this.real = owner.connection().delegate();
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
    List<Argument> arguments = new ArrayList<>();
    for (int index : masked.parameters()) {
      arguments.add(Argument.at(row, index));
    }
    List<Class<?>> types = arguments.stream().<Class<?>>map(Validation::type).toList();
    Key key = new Key(planning.locked(planning.catalog()::scope), masked.sql(), types);
    Planned.Basis passed = PASSED.getIfPresent(key);
    if (passed != null && planning.isCurrent(new Planned<>(planned.value(), passed))) {
      return;
    }
    planning.admit(planned);
    // A JDBC driver does not look for its escapes inside the string that PREPARE is given.
    String sql = planning.product() == Product.MYSQL ? real.nativeSQL(masked.sql()) : masked.sql();
    try {
      switch (planning.product()) {
        case H2 -> real.prepareStatement(sql).close();
        case POSTGRESQL -> explain(sql, arguments);
        case MYSQL -> prepare(sql, resolution);
      }
    } catch (SQLException error) {
      if (isFault(error, resolution, types)) {
        planning.tell(catalog -> catalog.statementFailed(error));
        throw error;
      } else if (Inspector.of(real).transaction(true) == Transaction.FAILED) {
        run("ROLLBACK TO " + NAME + "; RELEASE " + NAME);
      }
    }
    PASSED.put(key, planned.basis());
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
  private boolean isFault(SQLException error, Resolution resolution, List<Class<?>> types) {
    String state = String.valueOf(error.getSQLState());
    boolean typesAreReal =
        !types.contains(Object.class)
            && Stream.concat(resolution.reads().stream(), resolution.writes().stream())
                .noneMatch(column -> ColumnCodec.of(column, planning.product()).changesType());
    return state.matches(INTERRUPTIONS)
        || switch (planning.product()) {
          case H2 -> state.matches(H2_FAULTS) || (typesAreReal && state.matches(H2_TYPE_FAULTS));
          case POSTGRESQL ->
              state.matches(POSTGRESQL_FAULTS)
                  || (typesAreReal && state.matches(POSTGRESQL_TYPE_FAULTS));
          case MYSQL -> MYSQL_FAULTS.contains(error.getErrorCode());
        };
  }

  /** Unlike PREPARE, PostgreSQL's EXPLAIN checks privileges too. */
  private void explain(String sql, List<Argument> arguments) throws SQLException {
    String explain = "EXPLAIN (COSTS OFF) " + sql;
    if (!real.getAutoCommit() || Inspector.of(real).transaction(false) != Transaction.NONE) {
      explain = "SAVEPOINT " + NAME + "; " + explain + "; RELEASE " + NAME;
    }
    if (!(owner instanceof PreparedStatement)) {
      run(explain);
      return;
    }
    try (PreparedStatement statement = real.prepareStatement(explain)) {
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
      statement.setQueryTimeout(owner.getQueryTimeout());
      statement.execute();
    }
  }

  /** Unlike MariaDB's EXPLAIN, PREPARE runs no subquery and needs no right to see views. */
  private void prepare(String sql, Resolution resolution) throws SQLException {
    String text = Literals.string(sql, resolution.parsed().syntax());
    run("PREPARE " + NAME + " FROM " + text);
    run("DEALLOCATE PREPARE " + NAME);
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = real.createStatement()) {
      statement.setQueryTimeout(owner.getQueryTimeout());
      statement.execute(sql);
    }
  }
}
