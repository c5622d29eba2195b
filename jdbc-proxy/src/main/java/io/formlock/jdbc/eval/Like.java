package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.sql.lex.Setting;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE. Matching takes at most the text's length times the pattern's, and no stack. */
final class Like {
  private static final int ANY = -1;
  private static final int ONE = -2;
  private static final int NO_ESCAPE = -3;

  private final int[] pattern;

  /** H2 takes half of a surrogate pair for a character. */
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

  /** Compiles the operands: a text, a pattern and perhaps an escape character. */
  static Expr compile(Environment env, List<Expr> operands, boolean ignoreCase)
      throws SQLException {
    Coercion coercion = new Coercion(env);
    Expr subject =
        operands.get(0).kind().isText() ? operands.get(0) : coercion.text(operands.get(0));
    Expr pattern = coercion.text(operands.get(1));
    Type.Rules rules =
        env.isH2() ? subject.type().rules() : coercion.rules(List.of(subject, pattern));
    Collation collation = env.collation(Type.text(TypeKind.VARCHAR, rules));
    FoldedBy fold = fold(env, collation, ignoreCase);
    boolean noDefault = env.isMysql() && env.syntax().has(Setting.NO_BACKSLASH_ESCAPES);
    Expr escape =
        operands.size() > 2 ? coercion.text(operands.get(2)) : Expr.constant(pattern.type(), "\\");
    if (env.isH2() && operands.size() == 2 && !env.setting("default_escape").equals("\\")) {
      escape = Expr.constant(pattern.type(), env.setting("default_escape"));
    }
    if (env.isMysql() && !escape.constant()) {
      throw env.unsupported("an ESCAPE that is not a constant");
    } else if (env.isMysql() && (escape.get() == null || "".equals(escape.get()))) {
      escape = Expr.constant(pattern.type(), noDefault && escape.get() != null ? "" : "\\");
    }
    Expr compiled =
        Expr.strict(
            Type.of(TypeKind.OTHER),
            List.of(pattern, escape),
            v -> parse(env, (String) v[0], (String) v[1], fold));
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
  private interface FoldedBy {
    String apply(String text) throws SQLException;
  }

  private static FoldedBy fold(Environment env, Collation collation, boolean ignoreCase)
      throws SQLException {
    if (ignoreCase && env.isH2()) {
      return env.collation(Type.text(TypeKind.VARCHAR, new Type.Rules("varchar_ignorecase", "")))
          ::foldForLike;
    }
    return ignoreCase
        ? text -> collation.foldForLike(collation.lower(text))
        : collation::foldForLike;
  }

  private static @Nullable Like parse(
      Environment env, String pattern, String escapeText, FoldedBy fold) throws SQLException {
    if (escapeText.codePointCount(0, escapeText.length()) > 1) {
      throw env.failure("ESCAPE takes one character", "22025");
    }
    int escape = escapeText.isEmpty() ? NO_ESCAPE : escapeText.codePointAt(0);
    if (env.isMysql() && (escape == '%' || escape == '_' || escape > 0x7F)) {
      throw env.unsupported("an ESCAPE that is a wildcard or not ASCII");
    }
    IntStream.Builder parts = IntStream.builder();
    StringBuilder plain = new StringBuilder();
    int[] characters = pattern.codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      int c = characters[i];
      if (c == escape && i + 1 < characters.length) {
        plain.appendCodePoint(characters[++i]);
      } else if (c == escape && env.isH2()) {
        return null;
      } else if (c == escape && env.isPostgres()) {
        throw env.failure("a LIKE pattern ends with its escape character", "22025");
      } else if (c == '%' || c == '_') {
        flush(env, plain, fold, parts);
        parts.add(c == '%' ? ANY : ONE);
      } else {
        plain.appendCodePoint(c);
      }
    }
    flush(env, plain, fold, parts);
    return new Like(parts.build().toArray(), env.isH2());
  }

  private static void flush(
      Environment env, StringBuilder plain, FoldedBy fold, IntStream.Builder parts)
      throws SQLException {
    String folded = fold.apply(plain.toString());
    (env.isH2() ? folded.chars() : folded.codePoints()).forEach(parts);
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
