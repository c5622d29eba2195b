package io.formlock.operations.scan;

import io.formlock.FieldCipher;
import io.formlock.assistant.Proposal;
import io.formlock.format.Format;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.Fit;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.policy.FieldDefinition;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses a format that some columns can all hold, and that takes all their sampled values. */
final class FormatChooser {
  /** For a decimal column that sets no precision. */
  private static final int DEFAULT_DIGITS = 15;

  private final List<SampledColumn> columns;
  private final Dialect dialect;

  /** Encrypting under any key shows whether ciphertext would fit. */
  private final byte[] throwawayKey = new byte[32];

  FormatChooser(List<SampledColumn> columns, Dialect dialect) {
    this.columns = columns;
    this.dialect = dialect;
  }

  /**
   * A format with its placeholders.
   *
   * @param trouble what is wrong with it; empty if nothing is
   */
  record Choice(Format format, List<String> pass, String trouble) {}

  /** The first format that fits, or else the last that was tried. */
  Choice choose(String preferred) {
    Choice choice = null;
    for (Format format : candidates(preferred)) {
      choice = attempt(format, placeholders(format));
      if (choice.trouble().isEmpty()) {
        break;
      }
    }
    return Objects.requireNonNull(choice);
  }

  private List<Format> candidates(String preferred) {
    Column.Type type =
        columns.stream()
            .map(each -> each.column().type())
            .min(Comparator.comparingInt(Column.Type::width))
            .orElseThrow();
    return switch (type.jdbcType()) {
      case Types.CHAR, Types.VARCHAR -> Stream.of(preferred, "text").map(Format::named).toList();
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> {
        int bits = type.unsigned() ? type.width() : type.width() - 1;
        yield List.of(number(new BigDecimal(BigInteger.TWO.pow(bits).subtract(BigInteger.ONE))));
      }
      case Types.NUMERIC -> List.of(number(largest(type)));
      case Types.TIMESTAMP ->
          List.of(Format.named("timestamp").with("scale", Math.min(type.scale(), 6)));
      default -> List.of(Format.named(preferred));
    };
  }

  private BigDecimal largest(Column.Type type) {
    boolean open = type.width() == Column.UNLIMITED;
    int scale =
        open
            ? values().mapToInt(FormatChooser::scaleOf).max().orElse(2)
            : Math.max(type.scale(), 0);
    int digits = open ? DEFAULT_DIGITS + scale : type.width();
    return new BigDecimal("9".repeat(digits)).movePointLeft(scale);
  }

  private static int scaleOf(String number) {
    return number.contains(".") ? number.length() - number.indexOf('.') - 1 : 0;
  }

  /**
   * The column's whole range, but from zero if no value is negative, as a check may well demand.
   */
  private Format number(BigDecimal max) {
    boolean negative = values().anyMatch(value -> value.startsWith("-"));
    Map<String, Object> options = new HashMap<>();
    options.put("format", max.scale() == 0 ? "integer" : "decimal");
    options.put("min", negative ? max.negate().toPlainString() : "0");
    options.put("max", max.toPlainString());
    if (max.scale() > 0) {
      options.put("scale", max.scale());
    }
    return Format.of(options);
  }

  private Stream<String> values() {
    return columns.stream().flatMap(each -> each.values().stream());
  }

  private List<String> placeholders(Format format) {
    return values()
        .map(String::stripTrailing)
        .filter(value -> Proposal.isPlaceholder(value) && !format.accepts(value))
        .distinct()
        .sorted()
        .toList();
  }

  /** Only text has another format to fall back on. A zero date is for a check to report. */
  private static List<String> valuesToTry(SampledColumn sampled, Format format) {
    if (sampled.column().type().isText()) {
      return sampled.values();
    }
    return sampled.values().stream().map(format::canonical).filter(format::accepts).toList();
  }

  /** Tries one format. */
  Choice attempt(Format format, List<String> pass) {
    FieldDefinition field =
        new FieldDefinition(
            "draft", "draft", 1, format, pass, FieldDefinition.Match.COLLATION, List.of());
    FieldCipher cipher = FieldCipher.of(throwawayKey, format).passing(pass);
    for (SampledColumn sampled : columns) {
      Column column = sampled.column();
      String subject = columns.size() == 1 ? "it" : sampled.toString();
      Optional<Fit.Misfit> misfit = Fit.filledByDatabase(column);
      if (misfit.isPresent()) {
        return new Choice(
            format,
            pass,
            "%s %s. %s".formatted(subject, misfit.get().problem(), misfit.get().wayOut()));
      } else if (Fit.typeMisfit(column, field).isPresent()) {
        return new Choice(
            format,
            pass,
            "%s is %s, which cannot hold the ciphertext. Change its type."
                .formatted(subject, column.type().declared()));
      }
      try {
        ColumnCodec.of(new ProtectedColumn(sampled.table().name(), column, field, cipher), dialect)
            .storeAll(valuesToTry(sampled, format));
      } catch (SQLException e) {
        return new Choice(format, pass, Errors.problem(e));
      }
    }
    return new Choice(format, pass, "");
  }
}
