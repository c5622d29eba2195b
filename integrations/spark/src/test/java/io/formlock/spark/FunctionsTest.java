package io.formlock.spark;

import static io.formlock.spark.Cluster.POLICY;
import static io.formlock.spark.Cluster.SPARK;
import static io.formlock.spark.Cluster.sql;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.FieldCipher;
import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import io.formlock.testing.TestPolicy;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
  /** Rows that exist only in the executors, so that the planner cannot work them out itself. */
  private static final String NUMBERS =
      "(SELECT format_string('219-44-%04d', id + 1) AS ssn FROM range(0, 2000, 1, 8))";

  private static final String PASSPHRASE = System.getenv("FORMLOCK_PASSPHRASE");

  @Test
  void executorsInOtherJvmsGiveTheSdksCiphertext() {
    UDF0<Long> process = () -> ProcessHandle.current().pid();
    SPARK
        .udf()
        .register("process", functions.udf(process, DataTypes.LongType).asNondeterministic());
    FieldCipher ssn = POLICY.formlock().field("ssn");
    List<List<String>> rows =
        sql(
            "SELECT ssn, formlock.ssn.encrypt(ssn) AS stored, formlock.ssn.decrypt(stored), process() FROM "
                + NUMBERS);
    assertThat(rows)
        .hasSize(2000)
        .allMatch(
            row -> row.get(1).equals(ssn.encrypt(row.get(0))) && row.get(2).equals(row.get(0)));
    assertThat(rows.stream().map(row -> Long.valueOf(row.get(3))).distinct())
        .hasSize(2)
        .doesNotContain(ProcessHandle.current().pid());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          name      | 'José 山田 😀'                      | José 山田 😀            | string
          name      | 'Ada' COLLATE UTF8_LCASE            | Ada                     | string collate UTF8_LCASE
          ssn       | 'N/A'                               | N/A                     | string
          member-no | 'AB1234567'                         | AB1234567               | string
          score     | -7                                  | -7                      | int
          score     | 7L                                  | 7                       | bigint
          score     | CAST(7 AS DECIMAL(5))               | 7                       | decimal(5,0)
          score     | '+007'                              | 7                       | string
          pin       | '7'                                 | 7                       | string
          pin       | '000'                               | 000                     | string
          pay       | CAST(12.5 AS DECIMAL(6,2))          | 12.50                   | decimal(6,2)
          born      | DATE '1600-02-29'                   | 1600-02-29              | date
          seen      | TIMESTAMP_NTZ '1960-3-29 1:30:0.25' | 1960-03-29 01:30:00.250 | timestamp_ntz
          """)
  void aValueKeepsItsType(String field, String literal, String canonical, String type) {
    String stored = POLICY.formlock().field(field).encrypt(canonical);
    String query =
        "SELECT typeof(stored), stored = CAST('%s' AS %s), formlock.`%s`.decrypt(stored) = CAST('%s' AS %2$s) FROM (SELECT formlock.`%3$s`.encrypt(v) AS stored FROM VALUES (%s), (NULL) t(v))";
    assertThat(sql(query.formatted(stored, type, field, canonical, literal)))
        .containsExactly(List.of(type, "true", "true"), List.of(type, "null", "null"));
  }

  @Test
  void aRandomizedFieldDiffersInEveryRow() {
    assertThat(
            sql(
                "SELECT count(DISTINCT stored), max(formlock.note.decrypt(stored)) FROM (SELECT formlock.note.encrypt('same') AS stored FROM range(50))"))
        .containsExactly(List.of("50", "same"));
  }

  @Test
  void theyCanBeGroupedByAndListed() {
    assertThat(
            sql(
                "SELECT formlock.ssn.encrypt(v), count(*) FROM VALUES (''), ('') t(v) GROUP BY formlock.ssn.encrypt(v)"))
        .containsExactly(List.of("", "2"));
    assertThat(sql("SELECT formlock.card.decrypt(NULL)")).containsExactly(List.of("null"));
    assertThat(sql("SHOW USER FUNCTIONS IN formlock.ssn"))
        .contains(List.of("formlock.ssn.decrypt"), List.of("formlock.ssn.encrypt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          snn.encrypt('')                         | did you mean 'ssn'
          ssn.encrypt('', '')                     | takes one argument
          ssn.encrypt(219441001)                  | takes a STRING, not INT
          pay.encrypt(1.5D)                       | not DOUBLE
          pay.encrypt(15)                         | INT cannot hold
          pay.encrypt(CAST(1 AS DECIMAL(9,1)))    | DECIMAL(9,1) cannot hold
          pay.encrypt(CAST(1 AS DECIMAL(5,2)))    | DECIMAL(5,2) cannot hold
          pay.encrypt(CAST(1.005 AS DECIMAL(9,3))) | formlock.pay.encrypt:
          score.decrypt(1S)                       | SMALLINT cannot hold
          seen.encrypt(TIMESTAMP '2020-01-01')    | TIMESTAMP_NTZ
          card.decrypt('00')                      | takes a BINARY
          name.encrypt(CAST(X'4AE9' AS STRING))   | not UTF-8
          """)
  void whatWouldLoseAValueIsRefused(String call, String words) {
    assertThatThrownBy(() -> sql("SELECT formlock." + call)).hasStackTraceContaining(words);
  }

  @Test
  void aQueryKeepsItsKeyThroughARotationAndRefusesAnotherKeyring() throws Exception {
    String fields = "fields: {ssn: {format: us-ssn, key: 1}}";
    TestPolicy policy = TestPolicy.of(fields);
    Path keyring = policy.path().resolveSibling("formlock.keyring");
    String expected = policy.formlock().field("ssn").encrypt("219-44-0001");
    SparkSession session = SPARK.newSession();
    session.conf().set("spark.sql.catalog.other", FormlockCatalog.class.getName());
    session.conf().set("spark.sql.catalog.other.policy", policy.path().toString());
    Dataset<Row> planned = session.sql("SELECT other.ssn.encrypt(ssn) FROM " + NUMBERS);

    KeyringFile.rotate(keyring, MasterKey.passphrase(PASSPHRASE));
    policy.rewrite(fields.replace("key: 1", "key: 2"));
    assertThat(planned.first().getString(0)).isEqualTo(expected);

    policy.rewrite("feilds:"); // Queries are still planned, under the last good policy.
    assertThat(session.sql("SELECT other.ssn.encrypt(ssn) FROM " + NUMBERS).columns()).hasSize(1);

    policy.rewrite(fields);
    Files.copy(
        POLICY.path().resolveSibling("formlock.keyring"),
        keyring,
        StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(planned::first).hasMessageContaining("give every node the same keyring");
  }

  @Test
  void aPassphraseAmongSparksSettingsIsRefused() {
    String setting = "spark.executorEnv.FORMLOCK_PASSPHRASE";
    assertThat(SPARK.sparkContext().isStopped()).isFalse();
    assertThatThrownBy(
            () ->
                new FormlockCatalog()
                    .initialize("c", new CaseInsensitiveStringMap(Map.of("passphrase", "hush"))))
        .hasMessageContaining("the only setting")
        .hasMessageNotContaining("hush");
    SparkConf settings = SparkEnv.get().conf().set(setting, "hush");
    try {
      assertThatThrownBy(() -> SPARK.newSession().sql("SELECT formlock.ssn.encrypt('')"))
          .hasStackTraceContaining("FORMLOCK_PASSPHRASE_FILE");
    } finally {
      settings.remove(setting);
    }
  }

  @Test
  void noKeyOrBadValueIsInAPlanATaskTheUiOrALog() throws Exception {
    Dataset<Row> query =
        SPARK.sql("SELECT formlock.ssn.encrypt(ssn), formlock.ssn.encrypt('N/A') FROM " + NUMBERS);
    query.collectAsList();
    assertThatThrownBy(() -> sql("SELECT formlock.ssn.encrypt(concat(ssn, '7')) FROM " + NUMBERS))
        .hasMessageContaining("formlock.ssn.encrypt: ")
        .hasMessageNotContaining("219-44-0");
    SPARK.sparkContext().listenerBus().waitUntilEmpty();

    List<String> places = new ArrayList<>();
    places.add(query.queryExecution().toString());
    places.add(
        new String(SerializationUtils.serialize(query.queryExecution().toRdd()), ISO_8859_1));
    String api =
        SPARK.sparkContext().uiWebUrl().get()
            + "/api/v1/applications/"
            + SPARK.sparkContext().applicationId();
    places.add(fetch(api + "/sql?length=1000"));
    assertThat(places).allSatisfy(text -> assertThat(text).contains("formlock.ssn.encrypt"));
    places.add(fetch(api + "/environment"));
    try (Stream<Path> files = Files.walk(Cluster.HOME)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        places.add(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(places)
        .anyMatch(text -> text.contains("Executor: Running task"))
        .anyMatch(text -> text.contains("SparkListenerTaskEnd"));

    byte[] key = POLICY.formlock().keyring().exportRawFieldKey(1, "ssn");
    List<String> secrets =
        List.of(
            PASSPHRASE,
            "219-44-00017",
            new String(key, ISO_8859_1),
            Arrays.toString(key),
            HexFormat.of().formatHex(key),
            HexFormat.of().withUpperCase().formatHex(key),
            Base64.getEncoder().encodeToString(key));
    assertThat(secrets)
        .noneMatch(secret -> places.stream().anyMatch(text -> text.contains(secret)));
  }

  private static String fetch(String url) throws Exception {
    try (InputStream in = URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
