package io.formlock.keys;

import static io.formlock.keys.KeyringException.Reason.DAMAGED;
import static io.formlock.keys.KeyringException.Reason.MASTER_KEY_UNAVAILABLE;
import static io.formlock.keys.KeyringException.Reason.WRONG_MASTER_KEY;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.ProviderException;
import java.security.Security;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Cipher;

/** Wraps with AES-GCM under a key in a JCA key store. A token does the encryption itself. */
final class KeyStoreMasterKey implements MasterKey {
  static final String SCHEME = "keystore";
  private static final String FILE = "FORMLOCK_KEYSTORE";
  private static final String PKCS11_CONFIG = "FORMLOCK_PKCS11_CONFIG";
  private static final String PASSWORD = "FORMLOCK_KEYSTORE_PASSWORD";

  private final String alias;
  private final Key key;
  private final java.security.Provider provider;

  private KeyStoreMasterKey(String alias, Key key, java.security.Provider provider) {
    this.alias = alias;
    this.key = key;
    this.provider = provider;
  }

  private static MasterKey of(KeyStore store, String alias, char[] password) {
    try {
      Key key = store.getKey(alias, password);
      if (key == null || !key.getAlgorithm().equalsIgnoreCase("AES")) {
        throw new KeyringException(
            MASTER_KEY_UNAVAILABLE, "the key store has no AES key named '" + alias + "'");
      }
      return new KeyStoreMasterKey(alias, key, store.getProvider());
    } catch (GeneralSecurityException | ProviderException e) {
      throw unavailable(e);
    }
  }

  /** The store comes from the environment, so that a keyring cannot name a library to load. */
  static MasterKey fromEnvironment(String alias, Map<String, String> environment) {
    String file = environment.getOrDefault(FILE, "");
    String config = environment.getOrDefault(PKCS11_CONFIG, "");
    if (file.isEmpty() == config.isEmpty()) {
      throw new KeyringException(
          MASTER_KEY_UNAVAILABLE,
          "set either %s to a key store file or %s to a SunPKCS11 configuration file"
              .formatted(FILE, PKCS11_CONFIG));
    }
    char[] password = EnvironmentSecrets.require(PASSWORD, environment).toCharArray();
    try {
      KeyStore store =
          file.isEmpty() ? token(config, password) : KeyStore.getInstance(new File(file), password);
      return of(store, alias, password);
    } catch (GeneralSecurityException
        | IOException
        | ProviderException
        | IllegalArgumentException e) {
      throw unavailable(e);
    }
  }

  private static KeyStore token(String config, char[] pin)
      throws GeneralSecurityException, IOException {
    java.security.Provider pkcs11 = Security.getProvider("SunPKCS11");
    if (pkcs11 == null) {
      throw new ProviderException("this JVM has no SunPKCS11 provider");
    }
    KeyStore store = KeyStore.getInstance("PKCS11", pkcs11.configure(config));
    store.load(null, pin);
    return store;
  }

  @Override
  public String name() {
    return SCHEME + ":" + alias;
  }

  @Override
  public String wrap(byte[] plain) {
    try {
      return HexFormat.of().formatHex(Crypto.seal(gcm(), key, plain, new byte[0]));
    } catch (GeneralSecurityException | ProviderException e) {
      throw unavailable(e);
    }
  }

  @Override
  public byte[] unwrap(String wrapped) {
    if (!wrapped.matches("[0-9a-f]{120}")) {
      throw new KeyringException(DAMAGED, "its wrapped key is malformed");
    }
    String wrong = "the key '" + alias + "' in the key store is not the one that wraps it";
    try {
      return Crypto.unseal(gcm(), key, HexFormat.of().parseHex(wrapped), new byte[0])
          .orElseThrow(() -> new KeyringException(WRONG_MASTER_KEY, wrong));
    } catch (GeneralSecurityException | ProviderException e) {
      // Some tokens report a failed tag check as a general error.
      throw new KeyringException(
          WRONG_MASTER_KEY, wrong + ", or the token failed: " + rootMessage(e), e);
    }
  }

  private Cipher gcm() throws GeneralSecurityException {
    Cipher standard = Crypto.gcm();
    boolean onToken = key.getFormat() == null;
    return onToken ? Cipher.getInstance(standard.getAlgorithm(), provider) : standard;
  }

  private static KeyringException unavailable(Exception e) {
    String problem = e.getMessage();
    String root = rootMessage(e);
    return new KeyringException(
        MASTER_KEY_UNAVAILABLE,
        "cannot use the key store: " + problem + (root.equals(problem) ? "" : " (" + root + ")"),
        e);
  }

  private static String rootMessage(Throwable e) {
    Throwable cause = e.getCause();
    return cause == null ? String.valueOf(e.getMessage()) : rootMessage(cause);
  }
}
