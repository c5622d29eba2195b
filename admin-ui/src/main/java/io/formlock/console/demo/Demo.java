package io.formlock.console.demo;

import io.formlock.Formlock;
import io.formlock.console.config.ConsoleSettings;
import io.formlock.console.config.Workspace;
import io.formlock.jdbc.FormlockConnection;
import io.formlock.keys.MasterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A shop that is half way to being protected, so that there is something to find and migrate. */
public final class Demo {
  private static final String POLICY =
      """
      # The demo shop. Comments and order survive every edit made in the console.
      version: 1
      keyring: formlock.keyring
      fields:
        name:
          format: text
          columns: [customers.full_name]
        email:
          format: email
          columns: [customers.email]
        # Support staff read the last four digits back to callers.
        card:
          format: card-number
          keep: {last: 4}
          columns: [cards.card_number]
      """;

  private Demo() {}

  /** Makes the policy and keyring in a temporary folder, and the database in memory. */
  public static Workspace create() throws IOException, SQLException {
    Path folder = Files.createTempDirectory("formlock-demo");
    Path policy = Files.writeString(folder.resolve("formlock.yaml"), POLICY);
    MasterKey master = MasterKey.passphrase(UUID.randomUUID().toString());
    String url =
        "jdbc:h2:mem:"
            + UUID.randomUUID()
            + ";DB_CLOSE_DELAY=-1;DB_CLOSE_ON_EXIT=FALSE;DATABASE_TO_LOWER=TRUE";
    try (Connection application =
        FormlockConnection.wrap(
            DriverManager.getConnection(url), Formlock.init(policy, master), Map.of())) {
      new Shop(application).fill();
    }
    return new Workspace(
        policy,
        folder,
        master,
        List.of(new ConsoleSettings.Database("demo shop", url, null, null)),
        true);
  }
}
