package io.formlock.operations.backend.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.FormlockException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A URL of MySQL Connector/J, opened with the same meaning by MariaDB's connector. */
final class ConnectorJUrl {
  private static final String PREFIX = "jdbc:mysql:";

  /** The options that the two connectors name differently. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "trustCertificateKeyStoreUrl", "trustStore",
          "trustCertificateKeyStorePassword", "trustStorePassword",
          "trustCertificateKeyStoreType", "trustStoreType",
          "clientCertificateKeyStoreUrl", "keyStore",
          "clientCertificateKeyStorePassword", "keyStorePassword",
          "clientCertificateKeyStoreType", "keyStoreType",
          "serverRSAPublicKeyFile", "serverRsaPublicKeyFile",
          "tlsVersions", "enabledSslProtocols",
          "tlsCiphersuites", "enabledSslCipherSuites");

  private final String address;
  private final Properties options = new Properties();

  /** As in Connector/J, the properties outrank the URL's options, which are percent-encoded. */
  ConnectorJUrl(String url, Properties properties) {
    String[] parts = url.substring(PREFIX.length()).split("\\?", 2);
    address = "jdbc:mariadb:" + parts[0];
    for (String option : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length == 2) {
        options.setProperty(RENAMED.getOrDefault(pair[0], pair[0]), decode(pair[0], pair[1]));
      }
    }
    options.putAll(properties);
  }

  private static String decode(String name, String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException quotingTheValue) {
      throw new FormlockException("in the URL's option " + name + ", write each % as %25");
    }
  }

  Connection connect() throws SQLException {
    String mode = sslMode();
    // MariaDB's connector gives these other meanings.
    List.of("useSSL", "requireSSL", "verifyServerCertificate").forEach(options::remove);
    if (!mode.equalsIgnoreCase("PREFERRED")) {
      return connect(mode);
    }
    try {
      return connect("REQUIRED");
    } catch (SQLException e) {
      // Only the message tells a server that offers no TLS from a handshake that failed.
      if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
        throw e;
      }
      return connect("DISABLED");
    }
  }

  private Connection connect(String sslMode) throws SQLException {
    options.setProperty("sslMode", sslMode);
    return DriverManager.getConnection(address, options);
  }

  /** The mode that is given, or the one that the older options amount to. */
  private String sslMode() {
    if (options.containsKey("sslMode")) {
      return options.getProperty("sslMode");
    } else if (!isOn("useSSL", true)) {
      return "DISABLED";
    } else if (isOn("verifyServerCertificate", false)) {
      return "VERIFY_CA";
    }
    return isOn("requireSSL", false) ? "REQUIRED" : "PREFERRED";
  }

  private boolean isOn(String option, boolean byDefault) {
    return options.getProperty(option, String.valueOf(byDefault)).matches("(?i)true|yes");
  }
}
