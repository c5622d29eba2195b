package io.formlock.cli;

import io.formlock.keys.MasterKey;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The web console as the command sees it. It is found through {@link java.util.ServiceLoader}, so
 * that the command itself does not depend on Spring.
 */
public interface ConsoleServer {
  /** The variable that holds the password for {@code --url}. */
  String URL_PASSWORD = DatabaseOption.PASSWORD;

  /**
   * What the command line said.
   *
   * @param policy null for the demo
   * @param master null if the keyring is missing or its secret was not given
   * @param url a database, besides those in the configuration file
   */
  record Launch(
      @Nullable Path policy,
      @Nullable MasterKey master,
      @Nullable String url,
      @Nullable Path config,
      String address,
      int port) {
    @Override
    public String toString() {
      return "the console on " + address + ":" + port; // The URL may hold a password.
    }
  }

  /** A console that is listening. */
  interface Running extends AutoCloseable {
    /** Where a browser finds it. */
    String url();

    /** The password that this start generated for the user {@code admin}, if it did. */
    @Nullable String password();

    /** What else to tell the person who started it. */
    List<String> notes();

    /** Returns once it has stopped. */
    void await() throws InterruptedException;

    @Override
    void close();
  }

  /** Starts a console, and returns when it is listening. */
  Running start(Launch launch);

  /** Hides the passwords in any URL that a message quotes, as the command does. */
  static String redact(String message) {
    return FailureReporter.redact(message);
  }
}
