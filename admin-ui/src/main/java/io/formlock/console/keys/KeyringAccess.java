package io.formlock.console.keys;

import io.formlock.Formlock;
import io.formlock.console.config.Workspace;
import io.formlock.console.policy.PolicyFile;
import io.formlock.keys.Keyring;
import io.formlock.keys.MasterKey;
import io.formlock.keys.SealedKeyring;
import io.formlock.operations.check.Check;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.springframework.stereotype.Component;

/** Opens the keyring for scans, checks and migrations. Pages get only versions and dates. */
@Component
public final class KeyringAccess {
  private final Workspace workspace;
  private final PolicyFile file;

  KeyringAccess(Workspace workspace, PolicyFile file) {
    this.workspace = workspace;
    this.file = file;
  }

  /** The saved policy with its keys. */
  public Formlock open() {
    MasterKey master = workspace.master();
    return master == null
        ? Formlock.open(workspace.policy())
        : Formlock.open(workspace.policy(), master);
  }

  /**
   * A policy that may be unsaved, with the saved one's keys or, until there are any, made-up ones.
   */
  public Formlock forReading(Policy policy, Connection connection) throws SQLException {
    boolean needsNone = versions().isEmpty() && !Check.needsKeys(connection);
    return Formlock.of(policy, needsNone ? Keyring.generate() : open().keyring());
  }

  /** The data keys, oldest first, which need no secret; none if there is no keyring yet. */
  public List<SealedKeyring.KeyInfo> versions() {
    Path keyring = workspace.policy().resolveSibling(file.keyring());
    return Files.exists(keyring) ? SealedKeyring.load(Location.of(keyring)).keys() : List.of();
  }
}
