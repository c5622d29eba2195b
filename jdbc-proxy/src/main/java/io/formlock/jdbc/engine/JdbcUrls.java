package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.dialect.UrlStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the schemes at the head of a URL, such as {@code jdbc:p6spy:formlock:h2:mem:}. */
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
}
