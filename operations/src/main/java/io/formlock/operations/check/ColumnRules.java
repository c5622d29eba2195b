package io.formlock.operations.check;

import io.formlock.format.Traits;
import io.formlock.jdbc.schema.Column;
import io.formlock.operations.check.Finding.Topic;
import io.formlock.policy.FieldDefinition;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Warns of values that a column could be given later, and of searches that will become slow. */
final class ColumnRules {
  private ColumnRules() {}

  static List<Finding> apply(CheckedColumn target) {
    return Stream.of(width(target), charset(target), collation(target))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Finding> width(CheckedColumn target) {
    Traits traits = target.field().format().traits();
    Column.Type type = target.column().type();
    boolean hasWidth = type.isText() || type.jdbcType() == Types.VARBINARY;
    if (!hasWidth || traits.keepsLength() || traits.stored().maxLength() <= type.width()) {
      return Optional.empty();
    }
    return Optional.of(
        target.warning(
            Topic.WIDTH,
            "is %s, but a ciphertext can be %s long, so some values that fit today would be refused"
                .formatted(type.declared(), traits.stored().maxLength()),
            "Widen the column to " + traits.stored().maxLength() + "."));
  }

  private static Optional<Finding> charset(CheckedColumn target) {
    String charset = target.column().type().charset();
    if (target.column().type().characters().suits(target.field().format())) {
      return Optional.empty();
    }
    return Optional.of(
        target.warning(
            Topic.CHARSET,
            "has the character set %s, which lacks characters that a ciphertext can hold, so some values would be refused"
                .formatted(charset),
            "Convert the column to full Unicode."));
  }

  private static Optional<Finding> collation(CheckedColumn target) {
    Column.Type type = target.column().type();
    Traits traits = target.field().format().traits();
    boolean exact = target.field().match() == FieldDefinition.Match.EXACT;
    boolean unique = target.column().is(Column.Trait.UNIQUE);
    if (!type.loose() || !traits.deterministic()) {
      return Optional.empty();
    }
    String cause =
        "ignores case or accents (%s), so "
            .formatted(type.name().matches("citext|.*ignorecase") ? type.name() : type.collation());
    String wayOut =
        unique
            ? "Give it a binary collation."
            : "Give it a binary collation, or set 'match: exact' on the field.";
    if (traits.looseMatch() == Traits.LooseMatch.SAFE_FOR_ASCII && (unique || !exact)) {
      return Optional.of(
          target.warning(Topic.COLLATION, cause + "it will take only ASCII values", wayOut));
    } else if (traits.looseMatch() == Traits.LooseMatch.UNSAFE && !exact) {
      return Optional.of(
          target.warning(
              Topic.COLLATION, cause + "a search for one value will decrypt the column", wayOut));
    }
    return Optional.empty();
  }
}
