package io.formlock.vault;

import static io.formlock.keys.KeyringException.Reason.MASTER_KEY_UNAVAILABLE;

import io.formlock.keys.EnvironmentSecrets;
import io.formlock.keys.KeyringException;
import io.formlock.keys.MasterKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Finds {@code vault:MOUNT/KEY} through the variables that Vault's own command reads. The address
 * never comes from the keyring, or whoever could edit that file could collect the token.
 */
public final class VaultProvider implements MasterKey.Provider {
  @Override
  public String scheme() {
    return VaultMasterKey.SCHEME;
  }

  @Override
  public MasterKey create(String path, Map<String, String> environment) {
    HttpClient.Builder client = VaultMasterKey.client();
    String authorities = environment.getOrDefault("VAULT_CACERT", "");
    if (!authorities.isEmpty()) {
      client.sslContext(trusting(Path.of(authorities)));
    }
    return new VaultMasterKey(
        client.build(),
        address(environment.getOrDefault("VAULT_ADDR", "")),
        environment.getOrDefault("VAULT_NAMESPACE", ""),
        path,
        () -> EnvironmentSecrets.require("VAULT_TOKEN", environment));
  }

  private static URI address(String text) {
    if (text.isEmpty()) {
      throw new KeyringException(MASTER_KEY_UNAVAILABLE, "set VAULT_ADDR to Vault's address");
    }
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw new KeyringException(
          MASTER_KEY_UNAVAILABLE, "VAULT_ADDR is not a URL: " + e.getReason());
    }
  }

  private static SSLContext trusting(Path pem) {
    try (InputStream in = Files.newInputStream(pem)) {
      KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
      roots.load(null, null);
      for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        roots.setCertificateEntry("root" + roots.size(), root);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(roots);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new KeyringException(
          MASTER_KEY_UNAVAILABLE, "cannot read certificates from VAULT_CACERT, " + pem, e);
    }
  }
}
