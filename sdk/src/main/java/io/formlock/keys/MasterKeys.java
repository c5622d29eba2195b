package io.formlock.keys;

import static io.formlock.keys.KeyringException.Reason.MASTER_KEY_UNAVAILABLE;

import java.util.Map;
import java.util.ServiceLoader;

/** Finds a master key by its name. */
final class MasterKeys {
  private MasterKeys() {}

  static MasterKey named(String name, Map<String, String> environment) {
    if (name.equals(MasterKey.PASSPHRASE)) {
      return MasterKey.passphrase(
          EnvironmentSecrets.require(EnvironmentSecrets.PASSPHRASE, environment));
    }
    String[] parts = name.split(":", 2);
    if (parts.length == 2 && parts[0].equals(KeyStoreMasterKey.SCHEME)) {
      return KeyStoreMasterKey.fromEnvironment(parts[1], environment);
    }
    for (MasterKey.Provider provider : ServiceLoader.load(MasterKey.Provider.class)) {
      if (parts.length == 2 && provider.scheme().equals(parts[0])) {
        return provider.create(parts[1], environment);
      }
    }
    // The name is not quoted, in case a passphrase was typed in its place.
    throw new KeyringException(
        MASTER_KEY_UNAVAILABLE,
        "unknown kind of master key; the kinds are passphrase, keystore:ALIAS and, with"
            + " formlock-vault on the class path, vault:MOUNT/KEY");
  }
}
