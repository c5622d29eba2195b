package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.dialect.DriverInternals;
import io.formlock.jdbc.dialect.DriverReport;
import io.formlock.jdbc.dialect.FetchedRows;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's JDBC driver. */
record PgJdbc(Connection connection) implements ClientDriver {
  private static final String CONNECTION = "org.postgresql.core.BaseConnection";
  private static final Pattern NEEDS_QUOTES = Pattern.compile("(?i)^(null)?\\z|[{},\"\\\\\\s]");

  private static final Set<String> INTERFACES =
      Set.of(
          "org.postgresql.PGConnection",
          "org.postgresql.PGStatement",
          "org.postgresql.PGResultSetMetaData");

  /** Not COPY, replication and the rest, which could move plaintext past Formlock. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "getNotifications|getBackendPID|cancelQuery|getParameterStatus(es)?|getPreferQueryMode"
              + "|escape(Identifier|Literal)|createArrayOf|addDataType|getLargeObjectAPI|getLastOID"
              + "|[gs]et(PrepareThreshold|DefaultFetchSize|Autosave|AdaptiveFetch|QueryTimeout)"
              + "|(is|set)UseServerPrepare|getBase(Column|Table|Schema)Name|getFormat"
              + "|toString|hashCode|equals");

  private static final DriverHabits HABITS =
      new DriverHabits(
          /* roundsToScale= */ true,
          /* sendsNanoseconds= */ true,
          DriverHabits.Instants.BY_SERVER,
          /* sendsTimestampsUntyped= */ true,
          /* takesArraysAsText= */ true,
          DriverHabits.Keys.RETURNING_CLAUSE,
          /* updatesJoinsBlindly= */ true,
          /* streamingBlocksConnection= */ false,
          /* timeoutIsPerStatement= */ true,
          /* vendorInterfaces= */ INTERFACES,
          /* harmlessVendorMethods= */ HARMLESS.asMatchPredicate());

  @Override
  public boolean isInUse() throws SQLException {
    return DriverInternals.read(connection, CONNECTION).isPresent();
  }

  @Override
  public boolean isWrapped() throws SQLException {
    return !DriverInternals.isDirect(connection, CONNECTION);
  }

  @Override
  public DriverHabits habits() {
    return HABITS;
  }

  @Override
  public DriverReport report() throws SQLException {
    Object own = DriverInternals.read(connection, CONNECTION).orElse(null);
    if (own == null) {
      return DriverReport.outOfReach(connection);
    }
    Map<?, ?> reported = parameters(own);
    return new DriverReport(
        own,
        0,
        Arrays.asList(
            reported.get("search_path"),
            reported.get("standard_conforming_strings"),
            reported.get("session_authorization")));
  }

  /** The settings of which the server tells the driver whenever they change. */
  private static Map<?, ?> parameters(Object own) {
    return (Map<?, ?>) DriverInternals.get(own, "getParameterStatuses").orElse(Map.of());
  }

  private Optional<String> parameter(String name) throws SQLException {
    return DriverInternals.read(connection, CONNECTION)
        .map(own -> (String) parameters(own).get(name));
  }

  @Override
  public String address() {
    return "";
  }

  @Override
  public boolean reportsSearchPath(boolean shared) throws SQLException {
    // PostgreSQL 18 reports the setting, but not the role that $user in it stands for.
    return parameter("search_path").filter(path -> !path.contains("$")).isPresent();
  }

  @Override
  public boolean balancesStatements() {
    return false;
  }

  @Override
  public boolean isLeftBehind(Statement statement) throws SQLException {
    return new PgJdbc(statement.getConnection()).report().isLeftBehindBy(report());
  }

  @Override
  public Transaction transaction(boolean used) throws SQLException {
    String state =
        DriverInternals.read(connection, CONNECTION, "getTransactionState")
            .orElse(used && !connection.getAutoCommit() ? "OPEN" : "IDLE")
            .toString();
    return switch (state) {
      case "IDLE" -> Transaction.NONE;
      case "FAILED" -> Transaction.FAILED;
      default -> Transaction.OPEN;
    };
  }

  @Override
  public Optional<TimeZone> timestampZone() {
    return Optional.empty();
  }

  @Override
  public Optional<ZoneId> serverZone() throws SQLException {
    // Other spellings are POSIX's, whose offsets have the opposite sign.
    return parameter("TimeZone").filter(ZoneId.getAvailableZoneIds()::contains).map(ZoneId::of);
  }

  @Override
  public Syntax plainStatementSyntax(Syntax prepared) {
    return prepared.with(Setting.PLAIN_STATEMENT);
  }

  @Override
  public String printArray(List<@Nullable String> elements) {
    return elements.stream().map(PgJdbc::printElement).collect(Collectors.joining(",", "{", "}"));
  }

  private static String printElement(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    return NEEDS_QUOTES.matcher(text).find()
        ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
        : text;
  }

  @Override
  public ColumnOrigin origin(ResultSetMetaData columns, int index) throws SQLException {
    return new ColumnOrigin(
        ask(columns, "getBaseSchemaName", index),
        columns.getTableName(index),
        ask(columns, "getBaseColumnName", index));
  }

  private static String ask(ResultSetMetaData columns, String method, int index)
      throws SQLException {
    try {
      Object own = columns.unwrap(ResultSetMetaData.class);
      return (String) own.getClass().getMethod(method, int.class).invoke(own, index);
    } catch (ReflectiveOperationException e) {
      throw Errors.refused(
          "this driver does not say which table's column a value belongs to",
          "Use an UPDATE or INSERT statement, and read its RETURNING clause through executeQuery.");
    }
  }

  @Override
  public @Nullable FetchedRows fetchedRows(ResultSet rows) throws SQLException {
    return PgFetchedRows.of(rows);
  }
}
