package io.formlock.console.studio;

import java.util.List;

/**
 * How the studio offers a built-in format.
 *
 * @param takes the groups of options to show, which the style sheet knows
 */
record BuiltInChoice(String name, String title, String takes) {
  static final List<BuiltInChoice> ALL =
      List.of(
          new BuiltInChoice("card-number", "Card number", "keep"),
          new BuiltInChoice("us-ssn", "US Social Security number", "keep"),
          new BuiltInChoice("email", "Email address", "keep domain"),
          new BuiltInChoice("phone", "Phone number", "keep"),
          new BuiltInChoice("text", "Names and other text", "keep"),
          new BuiltInChoice("digits", "Digits with separators", "keep"),
          new BuiltInChoice("iban", "IBAN", "keep"),
          new BuiltInChoice("uuid", "UUID", ""),
          new BuiltInChoice("ipv4", "IPv4 address", ""),
          new BuiltInChoice("integer", "Whole number", "range"),
          new BuiltInChoice("decimal", "Decimal number", "range scale"),
          new BuiltInChoice("date", "Date", "range"),
          new BuiltInChoice("timestamp", "Date and time", "range scale"));

  static boolean takes(String name, String group) {
    return ALL.stream().anyMatch(each -> each.name.equals(name) && each.takes.contains(group));
  }
}
