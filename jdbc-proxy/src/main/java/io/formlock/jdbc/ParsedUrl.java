package io.formlock.jdbc;

import io.formlock.jdbc.engine.JdbcUrls;
import io.formlock.jdbc.engine.Settings;
import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;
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
    String realUrl = JdbcUrls.withoutSettings(url, settings);
    if (JdbcUrls.namesFormlock(realUrl)) {
      properties.putAll(settings); // The Formlock beneath will do the work.
    }
    return new ParsedUrl(realUrl, properties, Settings.of(settings));
  }

  /** The URL and the properties may hold a password. */
  @Override
  public String toString() {
    return "a database with " + settings;
  }
}
