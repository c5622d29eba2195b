package io.formlock.jdbc.engine;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.jdbc.error.Errors;
import io.formlock.policy.Location;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connection's {@code formlock.} settings. One that is not given is a system property. */
public final class Settings {
  private static final String PREFIX = "formlock.";
  private static final String PARTIAL_SCHEMA = "formlock.partialSchema";
  private static final String COMPUTED = "formlock.computed";

  private record Known(String name, Pattern values, String expected) {
    Known(String name, String values, String expected) {
      this(name, Pattern.compile(values, Pattern.CASE_INSENSITIVE), expected);
    }
  }

  private static final List<Known> KNOWN =
      List.of(
          new Known(Location.PROPERTY, ".*", "a path"),
          new Known(PARTIAL_SCHEMA, "true|false", "true or false"),
          new Known(COMPUTED, "allow|refuse", "allow or refuse"),
          new Known(COMPUTED + ".maxRows", ".+", "a number"),
          new Known(COMPUTED + ".maxMemory", ".+", "a size"));

  private final Map<String, String> values;

  private Settings(Map<String, String> values) {
    this.values = values;
  }

  /** Whether a URL parameter or a property is for Formlock, and not for the real driver. */
  public static boolean isOurs(String name) {
    return name.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** Checks each name, in any letter case, and its value. */
  public static Settings of(Map<String, String> given) throws SQLException {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(given);
    for (String name : given.keySet()) {
      if (KNOWN.stream().noneMatch(known -> known.name().equalsIgnoreCase(name))) {
        throw Errors.cannotConnect(
            "there is no setting %s. The settings are %s; a passphrase comes only from the environment."
                .formatted(name, KNOWN.stream().map(Known::name).toList()),
            null);
      }
    }
    for (Known known : KNOWN) {
      String value = values.computeIfAbsent(known.name(), System::getProperty);
      if (value != null && !known.values().matcher(value).matches()) {
        throw Errors.cannotConnect(
            "%s is '%s', but must be %s.".formatted(known.name(), value, known.expected()), null);
      }
    }
    return new Settings(values);
  }

  /** A setting's value, or null for its default. */
  public @Nullable String get(String name) {
    return values.get(name);
  }

  /** Finds the policy and opens it with its keyring; see {@link Formlock#follow}. */
  public Formlock open() throws SQLException {
    try {
      return Formlock.follow(Location.find(get(Location.PROPERTY)));
    } catch (FormlockException e) {
      throw Errors.cannotConnect(String.valueOf(e.getMessage()), e);
    }
  }

  boolean partialSchema() {
    return Boolean.parseBoolean(get(PARTIAL_SCHEMA));
  }

  boolean mayCompute() {
    return !"refuse".equalsIgnoreCase(get(COMPUTED));
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
