package io.formlock.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.jdbc.dialect.UrlStyle;
import io.formlock.jdbc.engine.JdbcUrls;
import io.formlock.jdbc.engine.Settings;
import io.formlock.jdbc.error.Errors;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Formlock URL and its properties, parted into what the real driver gets and Formlock's settings.
 *
 * @param url the database's own URL
 */
record ParsedUrl(String url, Properties properties, Settings settings) {
  static ParsedUrl of(String formlockUrl, @Nullable Properties given) throws SQLException {
    Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Properties properties = new Properties();
    if (given != null) {
      given.stringPropertyNames().forEach(name -> properties.put(name, given.getProperty(name)));
      properties.putAll(given); // Values that are not strings, which some drivers take.
      for (Object name : List.copyOf(properties.keySet())) {
        if (Settings.isOurs(name.toString())) {
          settings.put(name.toString(), String.valueOf(properties.remove(name)));
        }
      }
    }
    String url = "jdbc:" + formlockUrl.substring(FormlockDriver.URL_PREFIX.length());
    if (url.regionMatches(
        true, 0, FormlockDriver.URL_PREFIX, 0, FormlockDriver.URL_PREFIX.length())) {
      throw Errors.cannotConnect("the URL has formlock: twice, which would encrypt twice.", null);
    }
    String realUrl = withoutSettings(url, settings);
    if (JdbcUrls.namesFormlock(realUrl)) {
      properties.putAll(settings); // The Formlock beneath will do the work.
    }
    return new ParsedUrl(realUrl, properties, Settings.of(settings));
  }

  private static String withoutSettings(String url, Map<String, String> settings)
      throws SQLException {
    UrlStyle style = JdbcUrls.style(url);
    String first = style.first();
    String between = style.between();
    int start = url.indexOf(first);
    List<String> kept = new ArrayList<>();
    for (String parameter :
        start < 0 ? new String[0] : url.substring(start + 1).split(between, -1)) {
      String[] parts = parameter.split("=", 2);
      if (Settings.isOurs(parts[0])) {
        String value = parts.length == 2 ? parts[1] : "";
        settings.put(parts[0], style == UrlStyle.QUERY ? decode(parts[0], value) : value);
      } else {
        kept.add(parameter);
      }
    }
    String base = start < 0 ? url : url.substring(0, start);
    String real = kept.isEmpty() ? base : base + first + String.join(between, kept);
    if (real.matches("(?is).*[?&;]formlock\\.[\\w.-]+=.*")) {
      throw Errors.cannotConnect(
          "this database's URL takes its first setting after '%s' and the rest after '%s'."
              .formatted(first, between),
          null);
    }
    return real;
  }

  private static String decode(String name, String value) throws SQLException {
    try {
      return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Errors.cannotConnect("write a percent sign in the URL's " + name + " as %25.", null);
    }
  }

  /** The URL and the properties may hold a password. */
  @Override
  public String toString() {
    return "a database with " + settings;
  }
}
