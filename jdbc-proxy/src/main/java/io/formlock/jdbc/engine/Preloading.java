package io.formlock.jdbc.engine;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.parse.Parser;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;

/**
 * Loads the libraries that the first statement will need on another thread, while the first
 * connection unwraps the keyring and reaches the database.
 */
public final class Preloading {
  private static final AtomicBoolean BEGUN = new AtomicBoolean();

  private Preloading() {}

  public static void begin() {
    if (!BEGUN.getAndSet(true)) {
      Thread thread = new Thread(Preloading::load, "formlock-preload");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** In the order in which they are needed. */
  private static void load() {
    try {
      Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has AES-GCM", e);
    }
    Caffeine.newBuilder().maximumSize(1).executor(Runnable::run).build().put("", "");
    Parser.load(Syntax.of(Dialects.all().get(0).language()));
  }
}
