package io.formlock.operations.backend;

import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.RelationName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that runs inside the database, and so would see ciphertext.
 *
 * @param table the table that it is attached to; null for one that names its tables in its text
 * @param text its definition; null if that cannot be read
 */
public record DatabaseCode(
    Kind kind, String name, @Nullable RelationName table, @Nullable String text) {
  /** The query for a schema's checks, where the catalog follows the SQL standard. */
  public static final String STANDARD_CHECKS =
      """
      SELECT 'CHECK', c.CONSTRAINT_NAME, t.TABLE_SCHEMA, t.TABLE_NAME, c.CHECK_CLAUSE
      FROM INFORMATION_SCHEMA.CHECK_CONSTRAINTS c JOIN INFORMATION_SCHEMA.TABLE_CONSTRAINTS t
        ON t.CONSTRAINT_SCHEMA = c.CONSTRAINT_SCHEMA AND t.CONSTRAINT_NAME = c.CONSTRAINT_NAME
      WHERE c.CONSTRAINT_SCHEMA = ?
      """;

  /** What {@code NEW} or {@code OLD} is, unless a column's name follows or it is just returned. */
  private static final Pattern WHOLE_ROW =
      Pattern.compile(
          "(?i)(?<!\\breturn\\s{1,20})(?<![\\w$])(new|old)(?![\\w$])(?!\\s*\\.\\s*[^*\\s])");

  private static final Pattern ALL_COLUMNS =
      Pattern.compile("(?i)(\\b(select|distinct|returning)|[.,])\\s*\\*|%rowtype|\\binsert\\b");

  /** The kinds, each with what becomes of it. */
  public enum Kind {
    TRIGGER("the trigger", "Move what needs plaintext into the application."),
    CHECK("the check", "Make sure that it holds for ciphertext, or drop it."),
    GENERATED(
        "the generated column",
        "It will be computed from ciphertext: drop it, or fill it in the application."),
    INDEX("the expression or partial index", "Make sure that it still means what it did."),
    PARTITIONING("the partition key of", "Rows will move, and each ciphertext needs a partition."),
    ROW_SECURITY("the row security policy", "Base the policy on a column that is not protected."),
    RULE("the rule", "Move what needs plaintext into the application."),
    MATERIALIZED_VIEW(
        "the materialized view", "It keeps its plaintext until you refresh it after migrating."),
    ROUTINE("the routine", "Move what needs plaintext into the application."),
    EVENT("the event", "Move what needs plaintext into the application.");

    public final String noun;
    public final String wayOut;

    Kind(String noun, String wayOut) {
      this.noun = noun;
      this.wayOut = wayOut;
    }
  }

  /** Runs queries that each take a schema, and whose rows suit {@link #read(ResultSet)}. */
  public static List<DatabaseCode> read(Sql sql, List<String> queries, Set<String> schemas)
      throws SQLException {
    List<DatabaseCode> all = new ArrayList<>();
    for (String schema : schemas) {
      for (String query : queries) {
        all.addAll(sql.list(query, DatabaseCode::read, schema));
      }
    }
    return all;
  }

  /** Reads a kind, a name, the schema and table that it is attached to, and its text. */
  public static DatabaseCode read(ResultSet row) throws SQLException {
    String table = row.getString(4);
    return new DatabaseCode(
        Kind.valueOf(row.getString(1)),
        row.getString(2),
        table == null ? null : new RelationName(row.getString(3), table),
        row.getString(5));
  }

  /** Whether this could read or write a column of a table that it is attached to or names. */
  public boolean reaches(Column column, boolean attached) {
    if (text == null) {
      return attached;
    }
    return mentions(column.name())
        || (attached
            ? kind == Kind.TRIGGER && WHOLE_ROW.matcher(text).find()
            : ALL_COLUMNS.matcher(text).find());
  }

  /** Looks inside strings too, where a routine may keep SQL. */
  public boolean mentions(String identifier) {
    if (text == null) {
      return false;
    }
    String word = "(?<![\\p{L}\\p{N}_$])" + Pattern.quote(identifier) + "(?![\\p{L}\\p{N}_$])";
    return Pattern.compile(word, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(text)
        .find();
  }
}
