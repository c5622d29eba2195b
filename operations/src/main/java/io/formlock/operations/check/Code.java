package io.formlock.operations.check;

import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.RelationName;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that runs inside the database, and so would see ciphertext.
 *
 * @param table the table that it is attached to; null for one that names its tables in its text
 * @param text its definition; null if that cannot be read
 */
record Code(Kind kind, String name, @Nullable RelationName table, @Nullable String text) {
  /** What {@code NEW} or {@code OLD} is, unless a column's name follows or it is just returned. */
  private static final Pattern WHOLE_ROW =
      Pattern.compile(
          "(?i)(?<!\\breturn\\s{1,20})(?<![\\w$])(new|old)(?![\\w$])(?!\\s*\\.\\s*[^*\\s])");

  private static final Pattern ALL_COLUMNS =
      Pattern.compile("(?i)(\\b(select|distinct|returning)|[.,])\\s*\\*|%rowtype|\\binsert\\b");

  /** The kinds, each with what becomes of it. */
  enum Kind {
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

    final String noun;
    final String wayOut;

    Kind(String noun, String wayOut) {
      this.noun = noun;
      this.wayOut = wayOut;
    }
  }

  /** Whether this could read or write a column of a table that it is attached to or names. */
  boolean reaches(Column column, boolean attached) {
    if (text == null) {
      return attached;
    }
    return mentions(column.name())
        || (attached
            ? kind == Kind.TRIGGER && WHOLE_ROW.matcher(text).find()
            : ALL_COLUMNS.matcher(text).find());
  }

  /** Looks inside strings too, where a routine may keep SQL. */
  boolean mentions(String identifier) {
    if (text == null) {
      return false;
    }
    String word = "(?<![\\p{L}\\p{N}_$])" + Pattern.quote(identifier) + "(?![\\p{L}\\p{N}_$])";
    return Pattern.compile(word, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(text)
        .find();
  }
}
