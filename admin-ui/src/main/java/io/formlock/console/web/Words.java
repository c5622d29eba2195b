package io.formlock.console.web;

import io.formlock.FormlockException;
import io.formlock.cli.ConsoleServer;
import io.formlock.io.IoErrors;
import io.formlock.jdbc.error.Errors;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/** Puts numbers, times and failures into words. Templates know it as {@code words}. */
public final class Words {
  public static final Words INSTANCE = new Words();
  private static final Logger LOG = LoggerFactory.getLogger(Words.class);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Words() {}

  /** As in "5,000". */
  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** As in "1 row" and "5,000 rows". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A probability, as in "1.2e-09". */
  public static String chance(double probability) {
    return probability == 0 ? "never" : String.format(Locale.ROOT, "%.1e", probability);
  }

  /** A moment in UTC, as the servers' own logs are likely to give it. */
  public static String time(Instant moment) {
    return TIME.format(moment);
  }

  /** As in "3 days ago". */
  public static String ago(Instant moment) {
    Duration age = Duration.between(moment, Instant.now());
    if (age.toDays() > 0) {
      return count(age.toDays(), "day") + " ago";
    } else if (age.toHours() > 0) {
      return count(age.toHours(), "hour") + " ago";
    }
    return age.toMinutes() > 0 ? count(age.toMinutes(), "minute") + " ago" : "just now";
  }

  /** A phrase with a capital and a full stop. One that starts with a name keeps its spelling. */
  public static String sentence(String phrase) {
    String text = phrase.matches("(?s)[a-z]+,? .*") ? StringUtils.capitalize(phrase) : phrase;
    return text.isEmpty() || text.endsWith(".") || text.endsWith("?") ? text : text + ".";
  }

  /** Whether a text holds what was typed into a search box, in any letter case. */
  public static boolean contains(String text, String typed) {
    return text.toLowerCase(Locale.ROOT).contains(typed.strip().toLowerCase(Locale.ROOT));
  }

  /** What went wrong. An unforeseen exception's message may quote anything, so it is left out. */
  public static String failure(Throwable failure) {
    if (failure instanceof SQLException sql) {
      return sentence(ConsoleServer.redact(Errors.problem(sql)));
    } else if (failure instanceof FormlockException) {
      return sentence(ConsoleServer.redact(String.valueOf(failure.getMessage())));
    } else if (failure instanceof IOException io) {
      return failure(IoErrors.cannot("use the console's files", io));
    }
    LOG.error("{} at {}", failure.getClass().getName(), Arrays.toString(failure.getStackTrace()));
    return "An internal error occurred. The console's output says where.";
  }
}
