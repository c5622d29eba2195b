package io.formlock.operations.scan;

import io.formlock.assistant.Proposal;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Why a column looks sensitive.
 *
 * @param format the built-in format to try first, if the column holds text
 */
record SensitivityEvidence(String format, String reason) {
  /** Codes that are laid out as addresses, cards or phone numbers are. */
  private static final Pattern LOOKALIKE =
      Pattern.compile(
          "(version|release|build|firmware|sku|isbn|ean|gtin|upc|barcode|mask|message_?id"
              + "|(order|invoice|tracking|part|serial|model|product|item)_?(number|num|no|nr|id|code|ref))$");

  private static final Pattern MENTION =
      Pattern.compile(
          "(?<![\\w.+-])(?:[\\w.+-]++@[\\w-]++(?:\\.[\\w-]++){1,5}|\\d(?:[ -]?\\d){8,18}+(?![\\w-]))");

  /** Free text counts once this share of it mentions something personal. */
  private static final double MENTIONING = 0.05;

  /** Content outranks the name, and can also clear it: a "phone" may be a handset's model. */
  static Optional<SensitivityEvidence> of(SampledColumn sampled) {
    Column column = sampled.column();
    List<String> values = sampled.telling();
    Optional<SensitiveKind> named = named(sampled.table(), column);
    boolean text = column.type().isText();
    if (LOOKALIKE.matcher(SensitiveKind.words(column.name())).find()
        || column.is(Column.Trait.IDENTITY)) {
      return Optional.empty();
    }
    if (text || column.type().name().startsWith("inet")) {
      Optional<Proposal> known = Proposal.recognize(values);
      if (known.isPresent()) {
        String format = String.valueOf(known.get().options().get("format"));
        return Optional.of(
            new SensitivityEvidence(format, "its values look like " + known.get().reason()));
      }
    }
    if (named.isPresent()) {
      SensitiveKind kind = named.get();
      if (values.isEmpty()) {
        // A number with no values to go by is as likely a reference to another table.
        return text || !SensitiveKind.words(column.name()).matches(".*(id|card|cc)")
            ? Optional.of(new SensitivityEvidence(kind.format, "its name suggests " + kind.noun))
            : Optional.empty();
      } else if (2 * values.stream().filter(kind::resembles).count() >= values.size()) {
        return Optional.of(
            new SensitivityEvidence(kind.format, "its name and values suggest " + kind.noun));
      }
    }
    return text || column.type().name().startsWith("json") ? inFreeText(values) : Optional.empty();
  }

  /** What a column's name suggests, if its type agrees. */
  static Optional<SensitiveKind> named(Relation table, Column column) {
    return SensitiveKind.byName(table.name().name(), column.name())
        .filter(k -> k.suits(column.type()));
  }

  private static Optional<SensitivityEvidence> inFreeText(List<String> values) {
    // Counting different mentions passes over a support address that every row repeats.
    long mentions =
        values.stream()
            .flatMap(
                value ->
                    MENTION
                        .matcher(value)
                        .results()
                        .map(MatchResult::group)
                        .filter(mention -> mention.length() < value.length())
                        .limit(3))
            .distinct()
            .filter(SensitivityEvidence::isPersonal)
            .count();
    return mentions >= Math.max(2, MENTIONING * values.size())
        ? Optional.of(
            new SensitivityEvidence(
                "text", "its text mentions addresses or numbers that look personal"))
        : Optional.empty();
  }

  /** One in ten of any long numbers passes as a card, so in text a card must be grouped as one. */
  private static boolean isPersonal(String mention) {
    return !mention.matches("\\d+") && Proposal.recognize(List.of(mention)).isPresent();
  }
}
