package io.formlock.jdbc.ledger;

import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Listing;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds, among the catalog's answers, the routines that say that they change the session. */
final class SessionChangingCode {
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)search_path|standard_conforming_strings|set_config\\s*\\(\\s*'(role|session_auth)"
              + "|\\breset\\s+all\\b|\\b(re)?set\\s+(local\\s+|session\\s+)?"
              + "(schema|role|authorization)\\b(?!\\s*=)");
  private static final Pattern TEMPORARY =
      Pattern.compile("(?i)\\btemp(orary)?\\s+(table|view|recursive)\\b|pg_temp\\.|\\bdiscard\\b");

  private SessionChangingCode() {}

  static Stream<Listing> routines(Collection<Object> answers) {
    return answers.stream()
        .flatMap(answer -> answer instanceof List<?> all ? all.stream() : Stream.empty())
        .filter(each -> each instanceof Listing it && it.kind() == Listing.Kind.ROUTINE)
        .map(Listing.class::cast);
  }

  static boolean changesSettings(Collection<Object> answers) {
    return anyHas(answers, SETTING);
  }

  static boolean makesTemporaryTables(Collection<Object> answers) {
    return anyHas(answers, TEMPORARY);
  }

  private static boolean anyHas(Collection<Object> answers, Pattern words) {
    return routines(answers)
        .anyMatch(
            routine ->
                routine.definition() instanceof Definition.Text text
                    && words.matcher(text.code()).find());
  }
}
