package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.Collation;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE. Matching takes at most the text's length times the pattern's, and no stack. */
public final class Like {
  private static final int ANY = -1;
  private static final int ONE = -2;
  private static final int NO_ESCAPE = -3;

  private final int[] pattern;

  /** Whether half of a surrogate pair is a character. */
  private final boolean byUnits;

  /** The text that a pattern of the form {@code %text%} looks for, else null. */
  private final @Nullable String infix;

  private Like(int[] pattern, boolean byUnits) {
    this.pattern = pattern;
    this.byUnits = byUnits;
    int last = pattern.length - 1;
    boolean contains =
        last > 0
            && pattern[0] == ANY
            && pattern[last] == ANY
            && Arrays.stream(pattern, 1, last).allMatch(c -> c >= 0);
    this.infix = contains ? new String(pattern, 1, last - 1) : null;
  }

  /** What becomes of a pattern that ends with its escape character. */
  public enum DanglingEscape {
    IS_LITERAL,
    GIVES_NULL,
    FAILS
  }

  /** The escape character that is given after a text and a pattern, or else the usual one. */
  public static Expr escape(Call call, String usual) throws SQLException {
    return call.count() > 2 ? call.text(2) : Expr.constant(Type.of(TypeKind.VARCHAR), usual);
  }

  /** The collation in which a call's text and pattern meet. */
  public static Collation collation(Call call) throws SQLException {
    return call.env()
        .collation(
            Type.text(TypeKind.VARCHAR, call.coercion().rules(call.arguments().subList(0, 2))));
  }

  /** Compiles a call whose first arguments are a text and a pattern. */
  public static Expr compile(Call call, Expr escape, FoldedBy fold, DanglingEscape dangling)
      throws SQLException {
    Environment env = call.env();
    Expr subject = call.argument(0).kind().isText() ? call.argument(0) : call.text(0);
    Expr pattern = call.text(1);
    Expr compiled =
        Expr.strict(
            Type.of(TypeKind.OTHER),
            List.of(pattern, escape),
            v -> parse(env, (String) v[0], (String) v[1], fold, dangling));
    return Expr.of(
        Type.BOOLEAN,
        List.of(subject, compiled),
        () -> {
          Object text = subject.get();
          Object like = text == null ? null : compiled.get();
          return text == null || like == null
              ? null
              : (Object) ((Like) like).matches(fold.apply((String) text));
        });
  }

  /** Makes the characters that match each other the same. */
  public interface FoldedBy {
    String apply(String text) throws SQLException;
  }

  private static @Nullable Like parse(
      Environment env, String pattern, String escapeText, FoldedBy fold, DanglingEscape dangling)
      throws SQLException {
    if (escapeText.codePointCount(0, escapeText.length()) > 1) {
      throw env.failure("ESCAPE takes one character", "22025");
    }
    int escape = escapeText.isEmpty() ? NO_ESCAPE : escapeText.codePointAt(0);
    IntStream.Builder parts = IntStream.builder();
    StringBuilder plain = new StringBuilder();
    int[] characters = pattern.codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      int c = characters[i];
      if (c == escape && i + 1 < characters.length) {
        plain.appendCodePoint(characters[++i]);
      } else if (c == escape && dangling == DanglingEscape.GIVES_NULL) {
        return null;
      } else if (c == escape && dangling == DanglingEscape.FAILS) {
        throw env.failure("a LIKE pattern ends with its escape character", "22025");
      } else if (c == '%' || c == '_') {
        flush(env, plain, fold, parts);
        parts.add(c == '%' ? ANY : ONE);
      } else {
        plain.appendCodePoint(c);
      }
    }
    flush(env, plain, fold, parts);
    return new Like(parts.build().toArray(), env.has(ExpressionQuirk.COUNTS_UTF16_UNITS));
  }

  private static void flush(
      Environment env, StringBuilder plain, FoldedBy fold, IntStream.Builder parts)
      throws SQLException {
    String folded = fold.apply(plain.toString());
    (env.has(ExpressionQuirk.COUNTS_UTF16_UNITS) ? folded.chars() : folded.codePoints())
        .forEach(parts);
    plain.setLength(0);
  }

  private boolean matches(String text) {
    if (infix != null) {
      return text.contains(infix);
    }
    int at = 0;
    int next = 0;
    int lastAny = -1;
    int resume = 0;
    while (at < text.length()) {
      int c = byUnits ? text.charAt(at) : text.codePointAt(at);
      if (next < pattern.length && (pattern[next] == c || pattern[next] == ONE)) {
        at += Character.charCount(c);
        next++;
      } else if (next < pattern.length && pattern[next] == ANY) {
        lastAny = next++;
        resume = at;
        if (next == pattern.length) {
          return true;
        }
      } else if (lastAny >= 0) {
        resume += byUnits ? 1 : Character.charCount(text.codePointAt(resume));
        at = resume;
        next = lastAny + 1;
      } else {
        return false;
      }
    }
    while (next < pattern.length && pattern[next] == ANY) {
      next++;
    }
    return next == pattern.length;
  }
}
