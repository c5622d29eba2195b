package io.formlock.jdbc.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.policy.Policy;
import java.sql.SQLException;
import java.util.Objects;

/**
 * Plans SQL text. Thread-safe.
 *
 * <p>StatementDispatcher that differ only in their literals share one {@link Template}, so that a
 * statement with fresh literals costs a pass of the lexer and the encryption of those literals.
 */
public final class Planner {
  private static final int MAX_CACHED_CHARACTERS = 4 << 20;
  private static final int MAX_CACHED_SHAPE = 64 << 10;
  private static final int ENTRY_OVERHEAD = 512;

  private record Key(Session session, Policy policy, String shape) {}

  private final Cache<Key, Planned<Template>> templates =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_CACHED_CHARACTERS)
          .weigher((Key key, Planned<Template> template) -> ENTRY_OVERHEAD + key.shape().length())
          .build();

  /**
   * The plan for one or more statements.
   *
   * @throws SQLException with SQLState 0A000 if they cannot be answered rightly, or of class 22 if
   *     a literal is outside its column's format
   */
  public Plan plan(String sql, Session session, Catalog catalog) throws SQLException {
    LexedSql script = new LexedSql(sql, session, catalog);
    String shape = script.shape(MAX_CACHED_SHAPE);
    Key key = shape == null ? null : new Key(session, catalog.policy(), shape);
    Planned<Template> known = key == null ? null : templates.getIfPresent(key);
    if (known != null && catalog.isCurrent(known)) {
      Plan plan = known.value().fill(script);
      if (plan != null) {
        return plan;
      }
    }
    TemplateBuilder builder = new TemplateBuilder(script);
    Planned<Template> template =
        catalog.plan(() -> new StatementDispatcher(script, builder).read());
    Plan computed = builder.computed();
    if (computed != null) {
      return computed;
    }
    // The connection may have taken up another version of the policy on the way.
    if (key != null && builder.holdsForShape() && catalog.policy().equals(key.policy())) {
      templates.put(key, template);
    }
    return Objects.requireNonNull(template.value().fill(script), "its own literals fit a template");
  }

  /**
   * The plan for a statement after it has been given a value that cannot be sent as ciphertext: one
   * outside the format that would stand in for a column, or one whose case databases fold in their
   * own ways.
   */
  public Plan.Computed planComputed(String sql, Session session, Catalog catalog)
      throws SQLException {
    LexedSql script = new LexedSql(sql, session, catalog);
    return new Rewriter(script, new TemplateBuilder(script)).computeAwkwardParameters();
  }
}
