package io.formlock.conformance;

import io.formlock.testing.Engine;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import org.opentest4j.TestAbortedException;

/** Twins for each engine, made when they are first needed and shared by a class's tests. */
public final class TwinsByEngine implements AutoCloseable {
  private final Maker maker;
  private final Map<Engine, Twins> made = new EnumMap<>(Engine.class);

  /** Makes the twins of one engine. */
  public interface Maker {
    Twins make(Engine engine) throws Exception;
  }

  public TwinsByEngine(Maker maker) {
    this.maker = maker;
  }

  public Twins on(Engine engine) throws Exception {
    if (!made.containsKey(engine)) {
      made.put(engine, maker.make(engine));
    }
    return made.get(engine);
  }

  /** {@link Twins#check}, with the engine and the name in a failure, since reports omit them. */
  public void check(Engine engine, String name, Tier tier, Action action) {
    try {
      on(engine).check(tier, action);
    } catch (TestAbortedException noServer) {
      throw noServer;
    } catch (Exception | AssertionError e) {
      throw new AssertionError(engine + " " + name + ": " + e.toString().replace('\n', ' '), e);
    }
  }

  @Override
  public void close() throws SQLException {
    for (Twins each : made.values()) {
      each.close();
    }
  }
}
