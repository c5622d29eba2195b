package io.formlock.compute;

import static java.util.stream.Collectors.joining;

import io.formlock.compute.Pair.Outcome;
import io.formlock.compute.Pair.Verdict;
import io.formlock.conformance.Script;
import io.formlock.testing.Engine;
import io.formlock.testing.TestPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a column's character set and collation, a computed statement compares as it does. */
class CharacterSetsTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          fields:
            person: {format: text, columns: [people.surname]}
            visitor: {format: text, columns: [visits.surname]}
          """);

  private static final List<String> NAMES =
      List.of(
          "Núñez",
          "Nunez",
          "NÚÑEZ",
          "Lee",
          "Lee ",
          "lee",
          "Müller",
          "Muller",
          "Strauß",
          "Strauss",
          "",
          "O''Neil",
          "山田",
          "Иван",
          "иван",
          "a😀b",
          "a😁b",
          "a\uFFFDb",
          "𠮷田",
          "𠮟田",
          "a\u795Eb",
          "a\uFA19b",
          "a\uD880\uDC00b");

  /** MariaDB makes a subquery of a list of 1,000 values. */
  private static final int MANY = 1100;

  private static final List<String> SETS =
      List.of(
          "SELECT p.id, v.id FROM people p JOIN visits v ON p.surname = v.surname",
          "SELECT v.id, p.id FROM visits v LEFT JOIN people p ON p.surname = v.surname",
          "DELETE FROM visits WHERE NOT EXISTS (SELECT 1 FROM people p WHERE p.surname = visits.surname)",
          "UPDATE people SET n = 1 WHERE char_length(surname) = 5",
          "UPDATE people SET n = 1 WHERE NOT (surname LIKE '%e')",
          "UPDATE people SET n = 1 WHERE surname LIKE '% ' OR char_length(surname) = 0",
          "UPDATE people SET n = 1 WHERE concat(surname, '.') LIKE '%er.'",
          "UPDATE people SET n = CASE WHEN surname LIKE '%z%' THEN 1 ELSE 2 END",
          "UPDATE people SET n = 1 WHERE char_length(surname) > id - 3",
          "UPDATE visits SET n = 1 WHERE surname = code",
          "UPDATE visits SET n = 1 WHERE CASE WHEN code LIKE '%e' THEN surname END LIKE 'L%'");

  /** What is asked of each name, with each sought text for {@code $}. */
  private static final List<String> EXPRESSIONS =
      List.of(
          "surname LIKE '%$%'",
          "surname LIKE '_$_'",
          "concat(surname, '') = 'a$b'",
          "surname < 'a$b'",
          "position('$' IN surname)",
          "replace(surname, '$', '-')",
          "upper(surname) LIKE upper('%$%')");

  private static final List<String> SOUGHT =
      List.of("ü", "U", "ß", "ss", " ", "😀", "\uFFFD", "𠮷", "\u795E", "\uFA19", "\uD880\uDC00");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MARIADB    | VARCHAR(20) COLLATE latin1_swedish_ci            | FF
          MARIADB    | VARCHAR(20) COLLATE utf8mb3_general_ci           | FFFF
          MARIADB    | VARCHAR(20) COLLATE utf8mb4_general_ci           | 10FFFF
          MARIADB    | VARCHAR(20) COLLATE utf8mb4_unicode_ci           | 10FFFF
          MARIADB    | VARCHAR(20) COLLATE utf8mb4_unicode_520_nopad_ci | 10FFFF
          MARIADB    | VARCHAR(20) COLLATE utf8mb4_uca1400_ai_ci        | 10FFFF
          MARIADB    | VARCHAR(20) COLLATE utf8mb4_bin                  | 10FFFF
          MARIADB    | VARCHAR(20) COLLATE utf16_unicode_ci             | 10FFFF
          POSTGRESQL | VARCHAR(20) COLLATE "en-US-x-icu"                | 10FFFF
          POSTGRESQL | CHAR(20) COLLATE "en_US.utf8"                    | 10FFFF
          H2         | VARCHAR_IGNORECASE(20)                           | 10FFFF
          """)
  void whatIsComputedComparesAsTheColumnDoes(Engine engine, String type, String last)
      throws Exception {
    List<String> statements =
        new ArrayList<>(
            List.of(
                "SELECT id FROM people ORDER BY surname, id",
                "SELECT count(DISTINCT surname) AS n FROM people",
                "SELECT min(id) AS n FROM people GROUP BY surname"));
    for (String expression : EXPRESSIONS) {
      for (String sought : held(SOUGHT, last)) {
        statements.add("SELECT id, " + expression.replace("$", sought) + " AS x FROM people");
      }
    }
    try (Pair pair = new Pair(engine, "", POLICY, tables(type, held(NAMES, last)))) {
      SoftAssertions softly = new SoftAssertions();
      for (String sql : statements) {
        Verdict verdict = pair.judge(new Script(sql + ";\n"));
        boolean refused = type.contains("utf16") && sql.contains("position");
        softly
            .assertThat(verdict.outcome())
            .as("%s: %s", sql, verdict)
            .isEqualTo(refused ? Outcome.REFUSED : Outcome.SAME);
      }
      softly.assertAll();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MARIADB      | VARCHAR(20) COLLATE latin1_swedish_ci        | FF     |  |
          MYSQL_DRIVER | CHAR(20) COLLATE latin1_bin                  | FF     |  |
          MARIADB      | VARCHAR(20) COLLATE utf8mb3_general_ci       | FFFF   |  |
          MARIADB      | VARCHAR(20) COLLATE utf8mb4_unicode_ci       | 10FFFF |  |
          MARIADB      | VARCHAR(20) COLLATE utf8mb4_general_nopad_ci | 10FFFF |  |
          MARIADB      | CHAR(20) COLLATE utf8mb4_nopad_bin           | 10FFFF |  |
          MARIADB      | VARCHAR(20) COLLATE ucs2_general_ci          | FFFF   |  |
          MARIADB      | VARCHAR(20) COLLATE utf16_unicode_ci         | 10FFFF |  |
          MARIADB      | VARCHAR(20) COLLATE utf8mb4_general_ci       | 10FFFF |  | SET collation_connection = latin1_swedish_ci
          POSTGRESQL   | VARCHAR(20) | FF | ENCODING LATIN1 LOCALE "C" TEMPLATE template0 |
          POSTGRESQL   | CHAR(20) COLLATE "en-US-x-icu"               | 10FFFF |  |
          POSTGRESQL   | bpchar                                       | 10FFFF |  |
          POSTGRESQL   | citext                                       | 10FFFF |  |
          H2           | VARCHAR(20)                                  | 10FFFF | ;IGNORECASE=TRUE |
          H2           | CHAR(20)                                     | 10FFFF |  |
          """)
  void theValuesSentBackSelectTheRowsThatWereJudged(
      Engine engine, String type, String last, String options, String session) throws Exception {
    List<String> names = new ArrayList<>(held(NAMES, last));
    List<String> statements = new ArrayList<>(SETS);
    if (Pair.name(engine).equals("maria")) {
      IntStream.range(0, type.endsWith("swedish_ci") ? MANY : 0)
          .forEach(i -> names.add("Müller " + i));
      statements.add(
          "DELETE v FROM visits v LEFT JOIN people p ON p.surname = v.surname WHERE p.id IS NULL");
    }
    String script = tables(type, names) + (session == null ? "" : session + ";\n");
    try (Pair pair = new Pair(engine, options == null ? "" : options, POLICY, script)) {
      SoftAssertions softly = new SoftAssertions();
      for (String sql : statements) {
        Verdict verdict =
            pair.judge(
                new Script(sql + ";\nSELECT id, n FROM people;\nSELECT id, n FROM visits;\n"));
        softly.assertThat(verdict.outcome()).as("%s: %s", sql, verdict).isEqualTo(Outcome.SAME);
      }
      softly.assertAll();
    }
  }

  private static List<String> held(List<String> texts, String lastCodePoint) {
    int last = Integer.parseInt(lastCodePoint, 16);
    return texts.stream().filter(name -> name.codePoints().allMatch(c -> c <= last)).toList();
  }

  private static String tables(String type, List<String> names) {
    String rows =
        IntStream.range(0, names.size())
            .mapToObj(i -> "(%d, '%s', '%2$s', 0)".formatted(i, names.get(i)))
            .collect(joining(", "));
    return (type.equals("citext") ? "CREATE EXTENSION citext;\n" : "")
        + Stream.of("people", "visits")
            .map(
                table ->
                    """
                    CREATE TABLE %1$s (id INT PRIMARY KEY, surname %2$s, code %2$s, n INT);
                    CREATE INDEX %1$s_surname ON %1$s (surname);
                    INSERT INTO %1$s VALUES %3$s, (-1, NULL, NULL, 0);
                    """
                        .formatted(table, type, rows))
            .collect(joining());
  }
}
