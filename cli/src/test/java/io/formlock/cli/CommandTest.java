package io.formlock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.formlock.Formlock;
import io.formlock.cli.Shell.Outcome;
import io.formlock.keys.MasterKey;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
  private static final String POLICY =
      """
      fields:
        ssn: # Kept by rotation.
          format: us-ssn
          columns: [people.ssn]
        name:
          format: text
          columns: [people.name]
      """;
  private static final String SSN = "219-44-1001";

  private static String keyringText;

  private final Shell shell = new Shell();
  @TempDir Path folder;
  private Path policy;

  @BeforeEach
  void init() throws Exception {
    policy = Files.writeString(folder.resolve("policy.yaml"), POLICY);
    Files.writeString(folder.resolve("typo.yaml"), POLICY.replace("columns", "colums"));
    shell.environment.put("FORMLOCK_POLICY", policy.toString());
    shell.environment.put("FORMLOCK_PASSPHRASE", "hunter2");
    Path keyring = folder.resolve("formlock.keyring");
    if (keyringText == null) { // Made once, since Argon2id is slow by design.
      assertThat(shell.run("keys", "init").out()).startsWith("Created");
      keyringText = Files.readString(keyring);
    }
    Files.writeString(keyring, keyringText);
  }

  @Test
  void convertsValuesAsTheSdkDoes() {
    String stored = sdk().field("ssn").encrypt(SSN);
    assertThat(shell.run("encrypt", "-f", "ssn", SSN)).isEqualTo(new Outcome(0, stored + "\n", ""));
    assertThat(shell.pipe("\uFEFF" + stored + "\r\n\r\n" + stored, "decrypt", "-f", "ssn").out())
        .isEqualTo(SSN + "\n\n" + SSN + "\n");
    String name = "@" + policy + "\n\"é\"";
    assertThat(json(shell.run("encrypt", "-f", "name", "--json", name)).get("values").getAsString())
        .isEqualTo(sdk().field("name").encrypt(name));
  }

  @Test
  void stopsAtAnAmbiguousFileUntilAnOptionSettlesIt() throws Exception {
    Files.writeString(policy, POLICY + "  pay: {format: integer, min: 0, max: 9999999}\n");
    String[][] cases = {
      {"Sorted by,Name,\n,,\nName,City,Id\nAda Quill,Paris,1\n", "name", "--header-row 3"},
      {"id;pay\n1;52.000\n", "pay", "--thousands --decimal-comma"},
      {"id\tname\n1\tAda\\nQuill\n2\t\\N\n", "name", "--escapes postgresql"}
    };
    for (String[] each : cases) {
      String bare = "crypt --csv - -c " + each[1];
      Outcome stopped = shell.pipe(each[0], ("en" + bare).split(" "));
      assertThat(stopped.code()).isEqualTo(5);
      assertThat(stopped.err()).contains(each[2].split(" ")[0]);
      String stored = shell.pipe(each[0], ("en" + bare + " " + each[2]).split(" ")).out();
      assertThat(stored).doesNotContain("Quill", "52.000");
      assertThat(shell.pipe(stored, ("de" + bare + " " + each[2]).split(" ")).out())
          .isEqualTo(each[0]);
    }
    assertThat(shell.pipe("1\n52.000\n", "encrypt", "-f", "pay").err())
        .contains("line 2: the number is ambiguous");
  }

  @Test
  void rotatesRewrapsAndStillDecryptsUnderTheOldKey() {
    String stored = sdk().field("ssn").encrypt(SSN);
    assertThat(shell.run("keys", "rotate", "-f", "ssn", "--json").out())
        .isEqualTo("{\"version\":2,\"fields\":[\"ssn\"]}\n");
    assertThat(policy).hasContent(POLICY.replace("ssn]\n", "ssn]\n    key: 2\n"));
    shell.environment.put("FORMLOCK_NEW_PASSPHRASE", "next");
    assertThat(shell.run("keys", "rewrap").code()).isZero();
    assertThat(shell.run("keys", "rotate").err()).contains("the passphrase is wrong");
    shell.environment.remove("FORMLOCK_PASSPHRASE");
    assertThat(shell.run("keys", "list").out()).containsPattern("(?m)^1 .* name\n2 .* ssn$");
    shell.environment.put("FORMLOCK_PASSPHRASE", "next");
    assertThat(shell.run("decrypt", "-f", "ssn", "--key", "1", stored).out()).isEqualTo(SSN + "\n");
  }

  @Test
  void handsOutAnIdentitysKeyring() throws Exception {
    Path tenant = Files.writeString(folder.resolve("tenant.yaml"), POLICY + "keyring: t.keyring");
    shell.environment.put("FORMLOCK_NEW_PASSPHRASE", "theirs");
    shell.run("keys", "derive", "--identity", "t", "--out", folder + "/t.keyring");
    assertThat(shell.run("encrypt", "-f", "ssn", "--identity", "t", SSN).out().strip())
        .isEqualTo(Formlock.open(tenant, MasterKey.passphrase("theirs")).field("ssn").encrypt(SSN))
        .isNotEqualTo(sdk().field("ssn").encrypt(SSN));
  }

  @Test
  void writesAFileOnlyWhenItIsComplete() throws Exception {
    String good = "name,ssn\n" + ("Jane," + SSN + "\n").repeat(5000);
    Path out = Files.createDirectory(folder.resolve("out")).resolve("safe.csv");
    Outcome toFile =
        shell.pipe(good + "Jim,1\n", "encrypt", "--csv", "-", "-t", "people", "-o", out.toString());
    Outcome toPipe = shell.pipe(good + "Jim,1\n", "encrypt", "--csv", "-", "-t", "people");
    assertThat(toFile).isEqualTo(toPipe);
    assertThat(toPipe.err()).contains("row 5002, column 2 (ssn)");
    assertThat(toPipe.out()).isEmpty();
    assertThat(out.getParent()).isEmptyDirectory();

    assertThat(
            shell
                .pipe(good, "encrypt", "--csv", "-", "-t", "people", "-o", out.toString(), "--json")
                .out())
        .isEqualTo("{\"rows\":5000,\"values\":10000}\n");
    assertThat(out).content().doesNotContain("Jane", SSN);
    shell.run(
        "decrypt",
        "--csv",
        out.toString(),
        "-c",
        "ssn",
        "-c",
        "NAME=name",
        "-o",
        out.toString(),
        "--force");
    assertThat(out).hasContent(good);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          encrpyt                                       | 2 | did you mean
          219-44-1001                                   | 2 | unknown command
          keys list hunter2                             | 2 | unexpected argument
          keys init --passphrase=hunter2                | 2 | unknown option
          encrypt -f name -hunter2                      | 2 | unknown option
          encrypt -f 219-44-1001                        | 2 | names no field
          encrypt 219-44-1001                           | 2 | give either --field
          encrypt -f ssn --key 219-44-1001              | 2 | invalid value for --key
          encrypt --key --field=219-44-1001             | 2 | --key
          encrypt -f ssn --json=219-44-1001             | 2 | --json
          encrypt -f ssn --formulas x                   | 2 | choose from
          keys list -p DIR/typo.yaml                    | 3 | typo.yaml:4: unknown key
          keys list -p DIR/none.yaml                    | 1 | no such file
          keys init                                     | 1 | never overwritten
          keys rewrap                                   | 4 | set FORMLOCK_NEW_PASSPHRASE
          keys rewrap --master hunter2                  | 4 | unknown kind of master key
          encrypt -f ssn --key 2 219-44-1001            | 4 | has no key 2
          encrypt -f ssn 219-44-1001 219-44-100         | 5 | value 2:
          encrypt --csv DIR/none.csv -c ssn             | 1 | none.csv: no such file
          encrypt --csv DIR -c ssn                      | 1 | cannot read
          encrypt --csv - -t peeple                     | 1 | did you mean 'people'?
          encrypt -f ssn -o DIR/typo.yaml 219-44-1001   | 1 | --force
          encrypt -f ssn -o DIR/none/x 219-44-1001      | 1 | cannot write
          """)
  void failsInOneLineThatHoldsNoSecret(String line, int code, String message) {
    Outcome outcome = shell.run(line.replace("DIR", folder.toString()).split(" "));
    assertThat(outcome.err()).hasLineCount(1).contains(message).doesNotContain("219-44", "unter2");
    assertThat(outcome.code()).isEqualTo(code);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void givesAnErrorAsJsonToo() {
    shell.environment.put("FORMLOCK_PASSPHRASE", "wrong");
    JsonObject error = json(shell.run("encrypt", "-f", "ssn", "--json", SSN));
    assertThat(error.get("exitCode").getAsInt()).isEqualTo(4);
    assertThat(error.get("error").getAsString()).endsWith("the passphrase is wrong");
  }

  @Test
  void hidesThePasswordOfAUrl() {
    assertThat(
            FailureReporter.redact(
                "at jdbc:x://h/d?user=u&sslPassword=a&b=1, jdbc:h2:d;PASSWORD=b;X or x://u:p@ss@h/d"))
        .isEqualTo(
            "at jdbc:x://h/d?user=u&sslPassword=***&b=1, jdbc:h2:d;PASSWORD=***;X or x://u:***@h/d");
  }

  @Test
  void theManualListsTheExitCodesOfTheHelp() throws Exception {
    String manual = Files.readString(Path.of(System.getProperty("formlock.root"), "docs/files.md"));
    String help = shell.run("--help").out();
    ExitCode.descriptions()
        .forEach(
            (code, meaning) -> {
              assertThat(help).contains(meaning);
              assertThat(manual).contains("| " + code + " | " + meaning + " |");
            });
  }

  @Test
  void progressShowsRateAndTimeLeftAndThenGoes() {
    StringWriter screen = new StringWriter();
    AtomicLong nanos = new AtomicLong();
    try (ProgressBar bar =
        new ProgressBar(new PrintWriter(screen), "Moving", 400_000, "rows", nanos::get)) {
      bar.update(1);
      assertThat(screen.toString()).isEmpty();
      nanos.set(40_000_000_000L);
      bar.update(100_000);
    }
    assertThat(screen)
        .hasToString(
            "\r\033[KMoving [######------------------]  25%  2.5k rows/s  2:00 left\r\033[K");
  }

  private Formlock sdk() {
    return Formlock.open(policy, MasterKey.passphrase("hunter2"));
  }

  private static JsonObject json(Outcome outcome) {
    return JsonParser.parseString(outcome.out()).getAsJsonObject();
  }
}
