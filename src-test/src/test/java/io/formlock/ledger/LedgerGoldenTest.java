package io.formlock.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.ColumnState;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.keys.MasterKey;
import io.formlock.keys.SealedKeyring;
import io.formlock.policy.Location;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The rows in golden-ledger.sql were signed outside the JVM, with Python's hmac, under the example
 * keyring and as docs/ledger.md specifies. They must never change.
 */
class LedgerGoldenTest {
  private static final Path ROOT = Path.of(System.getProperty("formlock.root"));
  private static final Path KEYRING =
      ROOT.resolve("sdk/src/test/resources/io/formlock/keys/golden.keyring");
  private static final Formlock FORMLOCK =
      Client.formlock(
          "ssn: {format: us-ssn, key: 2, pass: [N/A], columns: [people.ssn]}",
          SealedKeyring.load(Location.of(KEYRING))
              .open(MasterKey.passphrase("golden passphrase é")));

  private static List<String> golden() throws Exception {
    return Files.readAllLines(
        Path.of(LedgerGoldenTest.class.getResource("golden-ledger.sql").toURI()));
  }

  @Test
  void opensAStoredLedgerAndWouldWriteTheSame() throws Exception {
    try (TestDatabase database = Engine.H2.create(";DATABASE_TO_LOWER=TRUE");
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE people (ssn CHAR(11), prénom TEXT)");
      database.execute(golden().toArray(String[]::new));
      Inspector inspector = Inspector.of(connection);
      LedgerTable table = new LedgerTable(inspector, "public");
      Ledger ledger = table.read();
      Relation people = inspector.describe(new RelationName("public", "people")).orElseThrow();
      assertThat(ColumnState.of(FORMLOCK, ledger, people, "ssn")).isEqualTo(ColumnState.CURRENT);
      assertThat(ColumnState.of(FORMLOCK, ledger, people, "prénom"))
          .isEqualTo(ColumnState.MIGRATING);

      LedgerEntry stored = ledger.entry("people", "ssn").orElseThrow();
      assertThat(stored.field().orElseThrow().keyVersion()).isEqualTo(2);
      assertThat(
              LedgerEntry.about(
                  FORMLOCK,
                  "people",
                  "ssn",
                  LedgerEntry.State.ENCRYPTED,
                  FORMLOCK.policy().field("ssn"),
                  1))
          .usingRecursiveComparison()
          .ignoringFields("changedAt")
          .isEqualTo(stored.subject());
      assertThat(golden().get(0))
          .endsWith(table.createStatement().replaceFirst(".*? \\(", "(") + ";");
    }
  }

  @Test
  void isTheSpecificationsExample() throws Exception {
    assertThat(Files.readString(ROOT.resolve("docs/ledger.md"))).contains(golden().get(1));
  }
}
