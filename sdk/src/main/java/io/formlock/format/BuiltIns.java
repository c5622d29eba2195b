package io.formlock.format;

import io.formlock.FormlockException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The built-in formats by name. */
final class BuiltIns {
  private static final Map<String, Function<FormatOptions, Format>> FACTORIES =
      new LinkedHashMap<>();

  static {
    FACTORIES.put("text", TextFormat::new);
    FACTORIES.put("email", EmailFormat::new);
    FACTORIES.put("card-number", CardFormat::new);
    FACTORIES.put("us-ssn", options -> new DigitsFormat(DigitsFormat.US_SSN, options));
    FACTORIES.put("phone", PhoneFormat::new);
    FACTORIES.put("digits", options -> new DigitsFormat(DigitsFormat.DIGITS, options));
    FACTORIES.put("iban", IbanFormat::new);
    FACTORIES.put("uuid", UuidFormat::new);
    FACTORIES.put("ipv4", Ipv4Format::new);
    FACTORIES.put("integer", NumberFormat::integer);
    FACTORIES.put("decimal", NumberFormat::decimal);
    FACTORIES.put("date", TimeFormat::date);
    FACTORIES.put("timestamp", TimeFormat::timestamp);
  }

  private BuiltIns() {}

  static List<String> names() {
    return List.copyOf(FACTORIES.keySet());
  }

  static Format create(Map<String, ?> options) {
    Object name = options.get("format");
    Function<FormatOptions, Format> factory = FACTORIES.get(String.valueOf(name));
    if (factory == null) {
      throw new FormlockException(
          (name == null ? "neither 'format' nor 'regex' is given" : "unknown format '" + name + "'")
              + "; the built-in formats are "
              + String.join(", ", FACTORIES.keySet()));
    }
    return factory.apply(new FormatOptions("format " + name, options));
  }
}
