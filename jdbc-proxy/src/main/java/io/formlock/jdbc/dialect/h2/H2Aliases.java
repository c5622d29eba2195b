package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.RelationName;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;

/** Judges H2's functions in Java, which reach tables through a Connection that H2 passes in. */
final class H2Aliases {
  private static final String DIRECTLY = "call it through the database's own driver.";

  private H2Aliases() {}

  /** An alias with Java source, which is empty unless the user is an administrator. */
  static Definition ofSource(RelationName alias, String source) {
    if (source.isEmpty()) {
      return new Hidden(
          "only an administrator may read the source of " + alias,
          "Define it with CREATE ALIAS … FOR a class's method, or " + DIRECTLY);
    }
    return source.contains("Connection") ? new Definition.Text(source) : Definition.NONE;
  }

  /** An alias for {@code class.method(types)}, or an aggregate, which names only its class. */
  static Definition ofMethod(RelationName alias, String externalName) {
    String method = externalName.replaceFirst("\\(.*", "").strip();
    return method.startsWith("org.h2.") || isWithoutConnection(method)
        ? Definition.NONE
        : new Hidden(
            alias + " is compiled code that may be given a Connection",
            "Put its class on the class path and leave out that parameter, or " + DIRECTLY);
  }

  private static boolean isWithoutConnection(String method) {
    int dot = method.lastIndexOf('.');
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      Class<?> owner = Class.forName(method.substring(0, Math.max(dot, 0)), false, loader);
      return Arrays.stream(owner.getMethods())
          .filter(each -> each.getName().equals(method.substring(dot + 1)))
          .noneMatch(each -> List.of(each.getParameterTypes()).contains(Connection.class));
    } catch (ClassNotFoundException onlyOnTheServer) {
      return false;
    }
  }
}
