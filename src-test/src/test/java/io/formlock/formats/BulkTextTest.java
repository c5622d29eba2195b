package io.formlock.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.format.Format;
import io.formlock.operations.csv.CsvJob;
import io.formlock.operations.csv.CsvOptions;
import io.formlock.operations.csv.CsvOptions.Formulas;
import io.formlock.operations.csv.Direction;
import io.formlock.operations.csv.Escapes;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** A database's own text export, encrypted and loaded again, holds what the driver would store. */
class BulkTextTest {
  private static final Format AWKWARD = Format.regex("[aN.n|\"\\\\ \t\r\n]{8,12}");
  private static final FieldCipher TEXT = FieldCipher.of(new byte[32], Format.named("text"));
  private static final FieldCipher CODE = FieldCipher.of(new byte[32], AWKWARD);
  private static final List<String> NAMES =
      Arrays.asList(
          "Ada Quill",
          null,
          "",
          "\\N",
          "\\.",
          "two\nlines\r\n",
          "a\tb|c",
          "C:\\new\\",
          "\"Bo",
          "Cy\"",
          "\"Di\"",
          " Zoë 𠮷 ",
          "=1+A1",
          "\b\f\013\032");
  private static final int ROWS = 200;
  private static final String REFUSED = "refused";

  @ParameterizedTest
  @ValueSource(chars = {'\t', '|'})
  void copyOutOfAndIntoPostgres(char delimiter) throws Exception {
    try (TestDatabase database = filled(Engine.POSTGRESQL, "");
        Connection connection = database.connect()) {
      CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
      String options = " (DELIMITER '" + delimiter + "')";
      ByteArrayOutputStream exported = new ByteArrayOutputStream();
      copy.copyOut("COPY plain TO STDOUT" + options, exported);
      exported.write("\\.\n".getBytes(UTF_8));
      byte[] stored = encrypt(exported.toByteArray(), Escapes.POSTGRESQL, delimiter);
      copy.copyIn("COPY loaded FROM STDIN" + options, new ByteArrayInputStream(stored));
      assertLoadedCiphertext(database);
    }
  }

  /** Each pair of values goes into a two-row table, once as names and once in the column before. */
  @ParameterizedTest
  @ValueSource(chars = {'\t', '|', ','})
  void withNoOptionCopyTextIsRightOrRefusedAndCopyCsvIsRight(char delimiter) throws Exception {
    List<String> values =
        List.of(
            "Ada", "\"big", "12\"", "Paris, FR", "a|b", "C:\\temp\\", "two\nlines", "A \"B\" C");
    try (TestDatabase database = Engine.POSTGRESQL.create("");
        Connection connection = database.connect()) {
      CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
      for (String first : values) {
        for (String second : values) {
          for (String row : List.of("(%d, $$%s$$, 'Bo')", "(%d, 'x', $$%s$$)")) {
            String query =
                "COPY (SELECT * FROM (VALUES %s, %s) t (id, note, name)) TO STDOUT (HEADER, DELIMITER '%s'"
                    .formatted(row.formatted(1, first), row.formatted(2, second), delimiter);
            StringWriter text = new StringWriter();
            copy.copyOut(query + ")", text);
            assertThat(encryptNames(text, null))
                .as("%s", text)
                .isIn(REFUSED, encryptNames(text, Escapes.POSTGRESQL));
            StringWriter csv = new StringWriter();
            copy.copyOut(query + ", FORMAT csv)", csv);
            assertThat(encryptNames(csv, null))
                .as("%s", csv)
                .isEqualTo(encryptNames(csv, Escapes.NONE))
                .isNotEqualTo(REFUSED);
          }
        }
      }
    }
  }

  private static String encryptNames(StringWriter file, Escapes escapes) throws IOException {
    CsvOptions options =
        new CsvOptions(
            UTF_8, null, true, false, null, false, Formulas.REFUSE, 0, false, false, escapes);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try {
      new CsvJob(Direction.ENCRYPT, Map.of("name", TEXT), options)
          .run(new ByteArrayInputStream(file.toString().getBytes(UTF_8)), stored);
      return stored.toString(UTF_8);
    } catch (InvalidValueException e) {
      assertThat(e).hasMessageContaining("--escapes");
      return REFUSED;
    }
  }

  @Test
  void outfileAndLoadDataOnMariaDb(@TempDir Path folder) throws Exception {
    assertThat(folder.toFile().setWritable(true, false)).isTrue();
    assertThat(folder.toFile().setExecutable(true, false)).isTrue();
    Path exported = folder.resolve("plain.txt");
    try (TestDatabase database = filled(Engine.MARIADB, "CHARACTER SET utf8mb4")) {
      database.execute("SELECT * FROM plain INTO OUTFILE '" + exported + "'");
      byte[] stored = encrypt(Files.readAllBytes(exported), Escapes.MARIADB, '\t');
      Path file = Files.write(folder.resolve("stored.txt"), stored);
      database.execute("LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE loaded");
      assertLoadedCiphertext(database);
    }
  }

  private static TestDatabase filled(Engine engine, String options) throws SQLException {
    TestDatabase database = engine.create(options);
    String columns = " (note TEXT, name TEXT, code TEXT, id INT)";
    database.execute("CREATE TABLE plain" + columns, "CREATE TABLE loaded" + columns);
    List<String> codes = AWKWARD.samples(ROWS, 1);
    try (Connection connection = database.connect();
        PreparedStatement add =
            connection.prepareStatement("INSERT INTO plain VALUES (?, ?, ?, ?)")) {
      for (int id = 0; id < codes.size(); id++) {
        add.setString(1, NAMES.get(id / NAMES.size() % NAMES.size()));
        add.setString(2, NAMES.get(id % NAMES.size()));
        add.setString(3, codes.get(id));
        add.setInt(4, id);
        add.addBatch();
      }
      add.executeBatch();
    }
    return database;
  }

  /** Also checks that the file comes back byte for byte. */
  private static byte[] encrypt(byte[] file, Escapes escapes, char delimiter) throws IOException {
    CsvOptions options =
        new CsvOptions(
            UTF_8, delimiter, false, false, null, false, Formulas.REFUSE, 0, false, false, escapes);
    Map<String, FieldCipher> ciphers = Map.of("2", TEXT, "3", CODE);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    new CsvJob(Direction.ENCRYPT, ciphers, options).run(new ByteArrayInputStream(file), stored);
    ByteArrayOutputStream back = new ByteArrayOutputStream();
    new CsvJob(Direction.DECRYPT, ciphers, options)
        .run(new ByteArrayInputStream(stored.toByteArray()), back);
    assertThat(back.toByteArray()).isEqualTo(file);
    return stored.toByteArray();
  }

  private static void assertLoadedCiphertext(TestDatabase database) throws SQLException {
    List<List<String>> expected = new ArrayList<>();
    for (List<String> row : database.query("SELECT * FROM plain ORDER BY id")) {
      String name = row.get(1) == null ? null : TEXT.encrypt(row.get(1));
      expected.add(Arrays.asList(row.get(0), name, CODE.encrypt(row.get(2)), row.get(3)));
    }
    assertThat(database.query("SELECT * FROM loaded ORDER BY id"))
        .hasSize(ROWS)
        .isEqualTo(expected);
  }
}
