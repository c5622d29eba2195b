package io.formlock.operations.csv;

import static io.formlock.operations.csv.CsvOptions.DEFAULT;
import static io.formlock.operations.csv.Direction.DECRYPT;
import static io.formlock.operations.csv.Direction.ENCRYPT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.formlock.FieldCipher;
import io.formlock.format.Format;
import io.formlock.operations.csv.CsvOptions.Formulas;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A file that could be read in two ways stops the job, until an option says which is meant. */
class AmbiguousFilesTest {
  private static final FieldCipher TEXT = cipher(Format.named("text"));
  private static final FieldCipher PAY = decimal(2);
  private static final Map<String, FieldCipher> FIELDS =
      Map.of(
          "name",
          TEXT,
          "1",
          TEXT,
          "3",
          TEXT,
          "email",
          cipher(Format.named("email")),
          "born",
          cipher(Format.named("date")),
          "pay",
          PAY,
          "rate",
          decimal(3));
  private static final CsvOptions HEADLESS =
      new CsvOptions(UTF_8, null, false, false, null, false, Formulas.REFUSE);

  static Stream<Arguments> doubts() {
    String far = "name,city\n" + "Ada,Paris\n".repeat(300);
    return Stream.of(
        arguments(
            "name", "Sorted by,Name,\n,,\nName,City,Id\nAda,Paris,1\n", DEFAULT, "rows 1 and 3"),
        arguments("name", "Sorted by,Name\nName;City\nAda;Paris\n", DEFAULT, "rows 1 and 2"),
        arguments("name", "Name,\nAda,\nKey,Name\n1,Bo\n", DEFAULT, "rows 1 and 3"),
        arguments("name", "Ada,Paris\nName,City\nZoe,Rome\n", DEFAULT, "row 1 looks like data"),
        arguments("email", "Ada@a.org,\nemail,id\n", DEFAULT, "row 1 looks like data"),
        arguments(
            "name", far + "city,name\nParis,Ada\n", DEFAULT, "row 302, column 1 (name): this"),
        arguments(
            "name",
            "Sorted by,Name,\n,,\nFull name,City,Id\nAda,Paris,1\n",
            DEFAULT,
            "rows 1 and 3"),
        arguments(
            "name",
            "Sorted by,Name,\nPrinted,2024-01-01,\nPerson,City,Land\nAda,Paris,FR\n",
            DEFAULT,
            "rows 1 and 3"),
        arguments("name", "Sorted by,Name\nFull name,City\nAda,Paris\n", DEFAULT, "rows 1 and 2"),
        arguments("name", "Sorted by,Name\n\nPerson,Id\nAda,1\n", DEFAULT, "rows 1 and 3"),
        arguments(
            "name",
            "Sorted by,Name,Up\nPerson,City,Id\nAda,Paris,1\nBo,Rome,2\n",
            DEFAULT,
            "rows 1 and 2"),
        arguments(
            "name", ",Sorted by,Name\nFull name,City,Id\nAda,Paris,1\n", DEFAULT, "rows 1 and 2"),
        arguments(
            "name", "Sorted by,Name,Up\nName,City,2024\nAda,Paris,7\n", DEFAULT, "rows 1 and 2"),
        arguments("name", "Sorted by,Name,\nName,City,1\nAda,Paris,7\n", DEFAULT, "rows 1 and 2"),
        arguments(
            "name", "Name,,Address\nFirst,Last,City\nAda,Quill,Paris\n", DEFAULT, "rows 1 and 2"),
        arguments("name", "Name,,Sales\nFirst,Last,2024\nAda,Quill,7\n", DEFAULT, "rows 1 and 2"),
        arguments("name", "Id,Name,\n,First,Last\n1,Ada,Quill\n", DEFAULT, "rows 1 and 2"),
        arguments(
            "name",
            "Name,,City\nFirst,Last,\nBo,,Rome\nCy,,Oslo\nAda,Quill,Paris\n",
            DEFAULT,
            "rows 1 and 2"),
        arguments("name", "name,city\nAda,Paris\nTown,Name\nRome,Bo\n", DEFAULT, "rows 1 and 3"),
        arguments(
            "name",
            "id,name,city\n1,Ada,Paris\n,,\nContact Name,Dept,City\nBo,Sales,Rome\n",
            DEFAULT,
            "split"),
        arguments(
            "name",
            "id,name\n1,Ada\nContact Name,Dept\nBo,Sales\n",
            headerRow(1),
            "row 3 is a second header"),
        arguments("name", "id|note|name\n1|\"big|Ada\n2|12\"|Bo\n", DEFAULT, "--escapes"),
        arguments("name", "id,note,name\n1,\"big,Ada\n2,12\",Bo\n", DEFAULT, "--escapes"),
        arguments("name", "name|note\nBo|\"big\nAda|12\"\n", DEFAULT, "--escapes"),
        arguments("name", "id|name\n1|\"Ada\"\n2|Bo\n3|\"Cy\"\n", DEFAULT, "--escapes"),
        arguments("name", "id,name\n1,Ada \"Doc\" Quill\n", DEFAULT, "--escapes"),
        arguments("name", "id,name,size\n1,\"Ada\",5\" nail\n", DEFAULT, "--escapes"),
        arguments("name", "id\tname\n1\t\"Quill, Ada\"\n2\tRay, Bo\n", DEFAULT, "--escapes"),
        arguments("name", "id\tname\tn\n1\t\"Quill, Ada\"\t\\N\n", DEFAULT, "--escapes"),
        arguments("name", "id,note,name\n1,a\\,b,Ada\n", DEFAULT, "--escapes"),
        arguments("name", "id,note,name\n1,a\\,b,\n", DEFAULT, "--escapes"),
        arguments("name", "id,name,n\n1,\"Ada\\\\Q\",\"a, b\"\n", DEFAULT, "--escapes"),
        arguments("name", "name,path\n\\N,C:\\Users\n", DEFAULT, "--escapes"),
        arguments("name", "name\nAda\\\nQuill\n", DEFAULT, "--escapes"),
        arguments("3", "1,Paris\\, FR,Ada\n2,Rome\\, IT,Bo\n", HEADLESS, "--escapes"),
        arguments("1", "\"Ada\"\n", HEADLESS, "--escapes"),
        arguments("1", "\"Ada\"\nBo\n", HEADLESS, "--escapes"),
        arguments("1", "Ada 5\"\n", HEADLESS, "--escapes"),
        arguments("name", far + "\nDept,Contact Name\nSales,Ada\n", DEFAULT, "row 303 is a"),
        arguments(
            "name", "By,Name,Up,All\nName,City,Q1,Id\nAda,Paris,A7,1\n", DEFAULT, "rows 1 and 2"),
        arguments("name", "name\nAda\n", headerRow(2), "found in row 2"),
        arguments("name", "name\nAda\n", headerRow(3), "blank or missing"),
        arguments("1", "Ada\tParis\n", HEADLESS, "--delimiter"),
        arguments("1", "Ada;Paris\n", HEADLESS, "--delimiter"),
        arguments("pay", "id;pay\n1;52.000\n", DEFAULT, "decimals or thousands"),
        arguments("pay", "id,pay\n1,52.000\n", DEFAULT, "decimals or thousands"),
        arguments("rate", "id;rate\n1;52.000\n", DEFAULT, "decimals or thousands"),
        arguments("pay", "id;pay\n1;1,234\n", DEFAULT, "decimals or thousands"),
        arguments("pay", "id;pay\n1;52.50\n", thousands(true), "in threes"),
        arguments("pay", "id;pay\n1;12,50\n", thousands(false), "in threes"),
        arguments("born", "born\n01/02/1984\n", DEFAULT, "--date-format"),
        arguments("born", "born\n1.2.1984 9:30\n", dated("d.M.yyyy h:mm"), "part of a time"),
        arguments("born", "born\n1.2.1984 Z\n", dated("d.M.yyyy X"), "time zone"),
        arguments("name", "id\tname\n1\t\\N\n", DEFAULT, "--escapes"),
        arguments("name", "id|name\n1|Ada\\nQuill\n", DEFAULT, "--escapes"),
        arguments("name", "id\tname\n1\tAda\n\\.\n", DEFAULT, "--escapes"),
        arguments("name", "id\tname\n1\t\"Ada\"\n", DEFAULT, "--escapes"),
        arguments("name", "id\tname\n1\tAda 5\"\n", DEFAULT, "--escapes"),
        arguments("name", "name\tn\nBo\t\"a\nAda\tb\"\n", DEFAULT, "--escapes"),
        arguments("name", "name\tn\nBo\ta\\\nb\\\tc\n", DEFAULT, "--escapes"),
        arguments("name", "name\nBo\n\\.\nAda\n", escaped(Escapes.POSTGRESQL), "row 4 follows"),
        arguments("name", "name\nAda\\303\\251\n", escaped(Escapes.POSTGRESQL), "beyond ASCII"),
        arguments("name", "name\nAda\\", escaped(Escapes.POSTGRESQL), "ends within"),
        arguments("name", "name\r\nAda\r\n", escaped(Escapes.MARIADB), "no FIELDS or LINES"),
        arguments("name", "id,name\n1,\"Ada\"\n", escaped(Escapes.MARIADB), "no FIELDS or LINES"));
  }

  @ParameterizedTest
  @MethodSource("doubts")
  void stopsAndNamesTheCause(String column, String file, CsvOptions options, String cause) {
    assertThatThrownBy(() -> run(ENCRYPT, column, options, file))
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny("Ada", "52", "1984");
  }

  /** In each file {@code $} stands for a value of the column. */
  static Stream<Arguments> settled() {
    return Stream.of(
        arguments("name", "Sorted by,Name,\n,,\nName,City,Id\n$,Paris,1\n", headerRow(3), "Ada"),
        arguments("name", "Name\n\nName,City\n$,Paris\n", DEFAULT, "Ada"),
        arguments("email", "email,prefers\n$,email\n,email\n$,post\n", DEFAULT, "ada@a.org"),
        arguments("name", "id,name,field\n1,$,name\n2,$,city\n", DEFAULT, "Ada Quill"),
        arguments(
            "name",
            "id,name,field\nu1,$,city\nu2,$,name\nu3,$,full name\nu4,$,city\n",
            DEFAULT,
            "Ada"),
        arguments("name", ",name,city\n0,$,Paris\n1,$,Rome\n", DEFAULT, "Ada"),
        arguments("name", ",name,city\na,$,Paris\nb,$,Rome\n", DEFAULT, "Ada"),
        arguments("name", "city,name,,\nParis,$,,\nRome,$,,\n", DEFAULT, "Ada"),
        arguments("name", "city,name,\nParis,$,call back\nRome,$,\n", DEFAULT, "Ada"),
        arguments("name", "id,name,\n1,$,new\n2,$,old\n", DEFAULT, "Ada"),
        arguments("name", "Staff,,\n,,\nName,City,Id\n$,Paris,1\n", DEFAULT, "Ada"),
        arguments("name", "name,age\n$,N/A\n$,30\n$,41\n", DEFAULT, "Ada"),
        arguments("name", "name,city\n\n$,Paris\n$,Rome\n\n$,Oslo\n", DEFAULT, "Ada"),
        arguments("name", "name,note\n$,changed her name\n$,moved\n", DEFAULT, "Ada"),
        arguments("name", "name,,city\n$,x,Paris\n$,y,Rome\n", headerRow(1), "Ada"),
        arguments("name", "\"name\"\n\"$\"\n", DEFAULT, "Ada"),
        arguments("name", "name\n\"$\"\n\"$\"\n", DEFAULT, "Ada"),
        arguments("name", "name\n\"$\"\n", DEFAULT, "Ada\nQuill"),
        arguments("1", "\"$\"\n\"$\"\n", HEADLESS, "Ada"),
        arguments("1", "\"$\"\n", HEADLESS, "Quill, Ada"),
        arguments("3", "1,\"Paris, FR\",$\n", HEADLESS, "Ada"),
        arguments("name", "id,name\n1,\"$\"\n2,$\n", DEFAULT, "Ada"),
        arguments("name", "id|name\n1|\"$\"\n2|\"$\"\n", DEFAULT, "Ada"),
        arguments("name", "id|name|note\n1|\"$\"|a\n2|$|\"b|c\"\n", DEFAULT, "Ada"),
        arguments("name", "id\tname\tnote\n1\t$\t\"b\tc\"\n", DEFAULT, "Ada"),
        arguments("name", "name,address\n$,\"1 Main St\nParis, FR\"\n", DEFAULT, "Ada"),
        arguments("name", "id,path,name\n1,C:\\temp\\,$\n2,D:\\,$\n", DEFAULT, "Ada"),
        arguments("name", "id,name,path\n1,$,C:\\temp\\\n2,$,D:\\\n", DEFAULT, "Ada"),
        arguments("name", "id,name,path\r\n1,$,C:\\temp\\\r\n", DEFAULT, "Ada"),
        arguments("name", "id,name,path\r1,$,C:\\temp\\\r2,$,D:\\\r", DEFAULT, "Ada"),
        arguments("name", "id,name,path\n1,$,C:\\temp\\", DEFAULT, "Ada"),
        arguments("name", "name,id\n$,1\n", DEFAULT, "C:\\temp\\"),
        arguments("3", "1,C:\\Users\\,$\n", HEADLESS, "Ada"),
        arguments("1", "$,Paris\\, FR\n", HEADLESS, "Ada"),
        arguments(
            "name", "id|note|name\n1|\"big|$\n2|12\"|$\n", escaped(Escapes.POSTGRESQL), "Ada"),
        arguments("name", "id,note,name\n1,Paris\\, FR,$\n", escaped(Escapes.POSTGRESQL), "Ada"),
        arguments("name", "name\n$\n", escaped(Escapes.POSTGRESQL), "\"Ada\""),
        arguments("name", "\tname\n0\t$\n1\t$\n", DEFAULT, "Ada"),
        arguments("name", "\"name\"\t\"\"\n\"$\"\t\"\"\n", DEFAULT, "Ada"),
        arguments("name", "path,name,city\nC:\\temp\\,$,\"Paris, FR\"\n", DEFAULT, "Ada"),
        arguments("name", "name,size\n$,S\n$,\"12\"\"\"\n$,\"14\"\"\"\n", DEFAULT, "Ada"),
        arguments("rate", "id,rate\n1,$\n", DEFAULT, "52.000"),
        arguments("name", "id\tname\n1\t\"$\"\n", DEFAULT, "Quill, Ada"),
        arguments("name", "id\tname\tpath\n1\t$\tC:\\new\n", DEFAULT, "Ada"),
        arguments("name", "id\tname\n1\t$\n", escaped(Escapes.NONE), "CORP\\nancy"),
        arguments("name", "name\n$\n\\N\n\\.\n\n", escaped(Escapes.POSTGRESQL), "=\"Ada\""));
  }

  @ParameterizedTest
  @MethodSource("settled")
  void convertsJustTheValue(String column, String file, CsvOptions options, String value)
      throws IOException {
    String stored = file.replace("$", FIELDS.get(column).encrypt(value));
    assertThat(run(ENCRYPT, column, options, file.replace("$", value))).isEqualTo(stored);
    assertThat(run(DECRYPT, column, options, stored)).isEqualTo(file.replace("$", value));
  }

  @Test
  void readsANumberAsTheOptionsSay() throws IOException {
    CsvOptions point =
        new CsvOptions(
            UTF_8, null, true, false, null, false, Formulas.REFUSE, 0, true, false, null);
    assertThat(run(ENCRYPT, "pay", point, "id;pay\n1;52.000")).endsWith(";" + PAY.encrypt("52.00"));
    String stored = run(ENCRYPT, "pay", thousands(true), "id;pay\n1;52.000");
    assertThat(stored.replace(".", "").replace(',', '.')).endsWith(";" + PAY.encrypt("52000.00"));
    assertThat(run(DECRYPT, "pay", thousands(true), stored)).endsWith(";52.000,00");
    String english = "id,pay\n1,\"-1,234,567.50\"\n2,\"999.00\"\n";
    assertThat(
            run(DECRYPT, "pay", thousands(false), run(ENCRYPT, "pay", thousands(false), english)))
        .isEqualTo(english);
  }

  @Test
  void readsEscapesThatOnlyPeopleWrite() throws IOException {
    assertThat(run(ENCRYPT, "name", escaped(Escapes.POSTGRESQL), "name\n\\101\\x64\\a"))
        .isEqualTo("name\n" + TEXT.encrypt("Ada"));
  }

  @Test
  void decryptsCiphertextInItsOwnSpellingUnasked() throws IOException {
    String plain = FIELDS.get("rate").decrypt("52.000");
    assertThat(run(DECRYPT, "rate", DEFAULT, "id;rate\n1;52.000")).endsWith(";" + plain);
    String titled = "Name\nPrinted,today\nName,City\n";
    assertThat(run(DECRYPT, "name", DEFAULT, titled + TEXT.encrypt("Ada") + ",Paris"))
        .isEqualTo(titled + "Ada,Paris");
  }

  private static String run(Direction direction, String column, CsvOptions options, String file)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new CsvJob(direction, Map.of(column, FIELDS.get(column)), options)
        .run(new ByteArrayInputStream(file.getBytes(UTF_8)), out);
    return out.toString(UTF_8);
  }

  private static FieldCipher cipher(Format format) {
    return FieldCipher.of(new byte[32], format);
  }

  private static FieldCipher decimal(int scale) {
    return cipher(
        Format.of(Map.of("format", "decimal", "scale", scale, "min", -9999999, "max", 9999999)));
  }

  private static CsvOptions headerRow(int row) {
    return new CsvOptions(
        UTF_8, null, true, false, null, false, Formulas.REFUSE, row, false, false, null);
  }

  private static CsvOptions thousands(boolean decimalComma) {
    return new CsvOptions(
        UTF_8, null, true, false, null, decimalComma, Formulas.REFUSE, 0, false, true, null);
  }

  private static CsvOptions escaped(Escapes escapes) {
    return new CsvOptions(
        UTF_8, null, true, false, null, false, Formulas.REFUSE, 0, false, false, escapes);
  }

  private static CsvOptions dated(String pattern) {
    return new CsvOptions(UTF_8, null, true, false, pattern, false, Formulas.REFUSE);
  }
}
