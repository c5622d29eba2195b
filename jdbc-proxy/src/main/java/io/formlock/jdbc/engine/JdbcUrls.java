package io.formlock.jdbc.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.dialect.UrlStyle;
import io.formlock.jdbc.error.Errors;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the schemes and the parameters of a URL, such as {@code jdbc:p6spy:formlock:h2:mem:}. */
public final class JdbcUrls {
  private static final Pattern SCHEMES = Pattern.compile("(?i)jdbc:((?:[\\w.-]+:)*)");

  private JdbcUrls() {}

  /**
   * Whether Formlock's driver will read it. This says where settings go, never whether to encrypt.
   */
  public static boolean namesFormlock(String url) {
    // What follows a database's own scheme may be a name, which may be anything.
    return schemes(url)
        .takeWhile(scheme -> Dialects.ofScheme(scheme).isEmpty())
        .anyMatch("formlock"::equals);
  }

  /**
   * How it takes parameters. A scheme that no dialect knows may be that of a wrapper around one.
   */
  public static UrlStyle style(String url) {
    return schemes(url)
        .flatMap(scheme -> Dialects.ofScheme(scheme).stream())
        .findFirst()
        .map(Dialect::urlStyle)
        .orElse(UrlStyle.QUERY);
  }

  private static Stream<String> schemes(String url) {
    Matcher head = SCHEMES.matcher(url);
    return head.lookingAt()
        ? Stream.of(head.group(1).toLowerCase(Locale.ROOT).split(":", -1))
        : Stream.empty();
  }

  /** A URL without Formlock's parameters, which are put into {@code settings}. */
  public static String withoutSettings(String url, Map<String, String> settings)
      throws SQLException {
    UrlStyle style = style(url);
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
}
