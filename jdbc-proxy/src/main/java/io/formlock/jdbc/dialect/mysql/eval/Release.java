package io.formlock.jdbc.dialect.mysql.eval;

import io.formlock.jdbc.eval.Environment;

/** The releases between which division and LOCATE changed their answers. */
enum Release {
  EIGHT,
  /** From 9.0 to 9.5, which may answer either way. Only what both agree on is computed. */
  BETWEEN,
  NINE_SIX;

  static Release of(Environment env) {
    int version = env.syntax().serverVersion();
    return version < 90_000 ? EIGHT : version < 90_600 ? BETWEEN : NINE_SIX;
  }
}
