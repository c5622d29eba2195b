package io.formlock.console.databases;

import io.formlock.FormlockException;
import io.formlock.console.config.Workspace;
import jakarta.servlet.http.HttpSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The databases of the configuration. A request can choose among them by name, and nothing else.
 */
@Component
public final class Databases {
  private static final String SELECTED = "formlock.database";

  private final Map<String, Database> byName = new LinkedHashMap<>();
  private final HttpSession session;

  Databases(Workspace workspace, HttpSession session) {
    this.session = session;
    workspace.databases().forEach(each -> byName.put(each.name(), new Database(each)));
  }

  /** Their names, in the configuration's order. */
  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** The one of that name. */
  public Database named(String name) {
    Database database = byName.get(name);
    if (database == null) {
      throw new FormlockException("the console's configuration has no database of that name");
    }
    return database;
  }

  /** Makes one the database that this user's pages are about, if it exists. */
  public void select(@Nullable String name) {
    if (byName.containsKey(name)) {
      session.setAttribute(SELECTED, name);
    }
  }

  /** The one that this user chose, or else the first; empty if none is configured. */
  public Optional<Database> selected() {
    return session.getAttribute(SELECTED) instanceof String name
        ? Optional.of(named(name))
        : byName.values().stream().findFirst();
  }
}
