package io.formlock.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.jdbc.FormlockDriver;
import io.formlock.jdbc.dialect.UrlStyle;
import io.formlock.jdbc.engine.JdbcUrls;
import io.formlock.jdbc.engine.Settings;
import io.formlock.policy.Location;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/**
 * The {@code formlock.} properties. They are bound one by one, since {@code formlock.computed} has
 * both a value and properties beneath it.
 *
 * @param settings the driver's settings, under the driver's names
 */
record FormlockProperties(Set<String> exclude, Map<String, String> settings) {
  private static final String ENABLED = "formlock.enabled";
  private static final String EXCLUDE = "formlock.exclude";
  private static final List<String> SETTINGS =
      List.of(
          Location.PROPERTY,
          "formlock.partial-schema",
          "formlock.computed",
          "formlock.computed.max-rows",
          "formlock.computed.max-memory");

  static FormlockProperties of(Environment environment) {
    rejectUnknown(environment);
    Binder binder = Binder.get(environment);
    Map<String, String> settings = new TreeMap<>();
    for (String name : SETTINGS) {
      // The driver reads its names in any letter case.
      binder.bind(name, String.class).ifBound(value -> settings.put(name.replace("-", ""), value));
    }
    settings.computeIfPresent(Location.PROPERTY, (name, path) -> path.replaceFirst("^file:", ""));
    return new FormlockProperties(
        binder.bind(EXCLUDE, Bindable.setOf(String.class)).orElseGet(Set::of), settings);
  }

  /** Like Boot's strict binding, this passes over system properties and the environment. */
  private static void rejectUnknown(Environment environment) {
    List<ConfigurationPropertyName> known =
        Stream.concat(Stream.of(ENABLED, EXCLUDE), SETTINGS.stream())
            .map(ConfigurationPropertyName::of)
            .toList();
    for (var source : ConfigurationPropertySources.get(environment)) {
      if (source instanceof IterableConfigurationPropertySource names
          && new UnboundElementsSourceFilter().apply(source)) {
        for (var name : names.filter(ConfigurationPropertyName.of("formlock")::isAncestorOf)) {
          if (!known.contains(name.isLastElementIndexed() ? name.getParent() : name)) {
            throw new FormlockException(
                "there is no property %s. The properties are %s; a passphrase comes only from the environment."
                    .formatted(name, known));
          }
        }
      }
    }
  }

  static boolean isFormlockUrl(@Nullable String url) {
    return new FormlockDriver().acceptsURL(url);
  }

  Formlock open() throws SQLException {
    return Settings.of(settings).open();
  }

  /** A database's own URL or a Formlock one as a Formlock URL, with the settings that it lacks. */
  String formlockUrl(String url) {
    return withSettings(
        isFormlockUrl(url) ? url : url.replaceFirst("^jdbc:", FormlockDriver.URL_PREFIX));
  }

  /** A URL that Formlock's driver will read, with the settings that it lacks. */
  String withSettings(String url) {
    StringBuilder result = new StringBuilder(url);
    boolean semicolons = JdbcUrls.style(url) == UrlStyle.SEMICOLONS;
    settings.forEach(
        (name, value) -> {
          if (!url.toLowerCase(Locale.ROOT).contains(name + "=")) {
            String separator = semicolons ? ";" : result.indexOf("?") < 0 ? "?" : "&";
            String written =
                semicolons ? value : URLEncoder.encode(value, UTF_8).replace("+", "%20");
            result.append(separator).append(name).append('=').append(written);
          }
        });
    return result.toString();
  }
}
