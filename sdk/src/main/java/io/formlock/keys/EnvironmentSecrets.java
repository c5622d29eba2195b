package io.formlock.keys;

import static io.formlock.keys.KeyringException.Reason.MASTER_KEY_UNAVAILABLE;

import io.formlock.io.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Reads a secret from the variable {@code NAME}, or from the file that {@code NAME_FILE} names. */
public final class EnvironmentSecrets {
  /** The variable that holds the keyring's passphrase. */
  public static final String PASSPHRASE = "FORMLOCK_PASSPHRASE";

  private EnvironmentSecrets() {}

  /** The secret, if either variable is set. A file's BOM and final line ends are not part of it. */
  public static Optional<String> find(String variable, Map<String, String> environment) {
    String value = environment.getOrDefault(variable, "");
    String file = environment.getOrDefault(variable + "_FILE", "");
    if (file.isEmpty()) {
      return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }
    if (!value.isEmpty()) {
      throw new KeyringException(
          MASTER_KEY_UNAVAILABLE, "both %1$s and %1$s_FILE are set; unset one".formatted(variable));
    }
    try {
      return Optional.of(Files.readString(Path.of(file)).replaceAll("^\uFEFF|[\r\n]+\\z", ""));
    } catch (IOException e) {
      // Neither the path nor the cause is shown, in case the secret itself was put there.
      String message = IoErrors.cannot("read the file in " + variable + "_FILE", e).getMessage();
      throw new KeyringException(MASTER_KEY_UNAVAILABLE, String.valueOf(message));
    }
  }

  /** The secret, or an error that says which variables to set. */
  public static String require(String variable, Map<String, String> environment) {
    return find(variable, environment)
        .orElseThrow(
            () ->
                new KeyringException(
                    MASTER_KEY_UNAVAILABLE,
                    "set %1$s, or %1$s_FILE to a file that holds it".formatted(variable)));
  }
}
