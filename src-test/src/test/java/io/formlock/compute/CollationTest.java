package io.formlock.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares the learnt rules with each server's own, on names and on random strings. */
class CollationTest {
  private static final int RANDOM_STRINGS = Integer.getInteger("formlock.collation.strings", 1500);

  /** Texts that differ only in a pile of marks may be refused. */
  private static final Pattern MARK = Pattern.compile("\\p{M}");

  private static final List<String> NAMES =
      List.of(
          "",
          " ",
          "Ada Quill",
          "ada quill",
          "AdaQuill",
          "Ada  Quill",
          "Ada-Quill",
          "Ada Quill ",
          "José Núñez",
          "Jose Nunez",
          "JOSÉ NÚÑEZ",
          "O'Dell",
          "O’Dell",
          "Odell",
          "van der Meer",
          "Vandermeer",
          "Strauß",
          "Strauss",
          "STRAUSS",
          "Straub",
          "Ærø",
          "Aero",
          "Œuvre",
          "Łukasz",
          "Lukasz",
          "Müller",
          "Mueller",
          "Muller",
          "Åsa",
          "Zoë",
          "Zoe",
          "Þór",
          "İpek",
          "Işık",
          "Nguyễn",
          "Nguyen",
          "Dvořák",
          "Иван",
          "иван",
          "Йосиф",
          "Ёлка",
          "Елка",
          "ΟΔΥΣΣΕΥΣ",
          "Οδυσσεύς",
          "山田 太郎",
          "山田太郎",
          "李",
          "やまだ",
          "ヤマダ",
          "김민준",
          "박서연",
          "محمد",
          "שרה",
          "प्रिया",
          "เกษม",
          "กมล",
          "a.b@x.org",
          "ab@x.org",
          "a_b@x.org",
          "a+b@x.org",
          "219-44-1001",
          "21944-1001",
          "a\n",
          "a",
          "😀 Ada",
          "𠮷田 花子",
          "𠮟",
          "㐂",
          "\uFA19田",
          "\u795E田",
          "Ada 🥳",
          "ꜳron",
          "ᏣᎳᎩ",
          "ኃይሌ",
          "សុខា",
          "བསྟན་འཛིན",
          "a\uE000b",
          "ไม้",
          "ไม่",
          "ÿ",
          "µ");

  private static final List<String> ALPHABETS =
      List.of(
          "aAbB -",
          "aáàâAÁeéEÉ' .",
          "sSßtæae",
          "oOøØöÖőœe",
          "01 9-_+@.",
          "aA1.@",
          "1é-eE",
          "иИйЙеЕёЁ ",
          "σΣςάα ",
          "山田太 a-",
          "かがカガー",
          "가각나 ",
          "iIıİlł",
          "𠮷𠮟吉😀🥳가a",
          "ne\u0331\u0301\u0324é",
          "กเไม่้ํา",
          "لاأَُ");

  private static final Map<Server, TestDatabase> DATABASES = new HashMap<>();

  @BeforeAll
  static void create() throws SQLException {
    database(Engine.POSTGRESQL.server())
        .execute(
            "CREATE EXTENSION citext",
            "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
            "CREATE COLLATION by_value (provider = icu, locale = 'en-u-kn')");
  }

  private static TestDatabase database(Server server) throws SQLException {
    if (!DATABASES.containsKey(server)) {
      DATABASES.put(server, server.create());
    }
    return DATABASES.get(server);
  }

  @AfterAll
  static void drop() throws SQLException {
    for (TestDatabase database : DATABASES.values()) {
      database.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "H2, varchar, ''",
    "H2, varchar_ignorecase, ''",
    "POSTGRESQL, text, default",
    "POSTGRESQL, text, C",
    "POSTGRESQL, text, en_US.utf8",
    "POSTGRESQL, text, en-US-x-icu",
    "POSTGRESQL, text, caseless",
    "POSTGRESQL, citext, default",
    "MARIADB, text, utf8mb4_general_ci",
    "MARIADB, text, utf8mb4_unicode_ci",
    "MARIADB, text, utf8mb4_unicode_520_nopad_ci",
    "MARIADB, text, utf8mb4_uca1400_ai_ci",
    "MARIADB, text, utf8mb4_bin",
    "MARIADB, text, latin1_swedish_ci",
    "MYSQL_DRIVER, text, utf8mb3_general_ci",
    "MYSQL_DRIVER@MYSQL, text, utf8mb4_0900_ai_ci",
    "MARIADB@MYSQL, text, utf8mb4_0900_as_ci",
    "MYSQL_DRIVER@MYSQL, text, utf8mb4_0900_as_cs",
    "MYSQL_DRIVER@MYSQL, text, utf8mb4_0900_bin",
    "MYSQL_DRIVER@MYSQL, text, utf8mb4_de_pb_0900_ai_ci",
    "MYSQL_DRIVER@MYSQL, text, utf8mb4_unicode_ci",
    "MYSQL_DRIVER@MYSQL, text, utf8mb4_bin"
  })
  void ordersEquatesAndChangesCaseAsTheServerDoes(Server server, String type, String name)
      throws SQLException {
    try (Connection connection = database(server).connect()) {
      Collation collation = collations(connection).of(type, name);
      List<List<String>> rows = sortedByServer(server, connection, type, name);
      List<String> wrong = new ArrayList<>();
      int refused = 0;
      for (int i = 1; i < rows.size(); i++) {
        String a = rows.get(i - 1).get(0);
        String b = rows.get(i).get(0);
        boolean equal = rows.get(i - 1).get(1).equals(rows.get(i).get(1));
        try {
          if (Integer.signum(collation.compare(a, b)) != (equal ? 0 : -1)
              || collation.key(a).equals(collation.key(b)) != equal) {
            wrong.add("[" + a + (equal ? "] = [" : "] < [") + b + "]");
          }
        } catch (SQLFeatureNotSupportedException refusal) {
          boolean marked = MARK.matcher(a + b).find();
          assertThat(NAMES.containsAll(List.of(a, b)) && !(marked && name.equals("caseless")))
              .as("refused %s and %s", a, b)
              .isFalse();
          refused += marked ? 0 : 1;
        }
        if (!List.of(collation.lower(b), collation.upper(b)).equals(rows.get(i).subList(2, 4))) {
          wrong.add("case of " + rows.get(i));
        }
      }
      assertThat(wrong).isEmpty();
      assertThat(refused).isLessThan(rows.size() / (name.equals("caseless") ? 8 : 50));
    }
  }

  @Test
  void sortsCharactersOfEveryPlaneAsIcuDoes() throws SQLException {
    String sql =
        """
        SELECT 'n' || chr(c) || chr(97 + c % 26) || chr(97 + c / 26 % 26) COLLATE "en-US-x-icu"
        FROM generate_series(1, 1114111, 97) c WHERE c NOT BETWEEN 55296 AND 57343 ORDER BY 1
        """;
    try (Connection connection = database(Engine.POSTGRESQL.server()).connect()) {
      Collation icu = collations(connection).of("text", "en-US-x-icu");
      List<List<String>> rows = TestDatabase.query(connection, sql);
      for (int i = 1; i < rows.size(); i++) {
        assertThat(icu.compare(rows.get(i - 1).get(0), rows.get(i).get(0)))
            .as("%s before %s", rows.get(i - 1), rows.get(i))
            .isNegative();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, cs-x-icu",
    "POSTGRESQL, da-x-icu",
    "POSTGRESQL, fr-CA-x-icu",
    "POSTGRESQL, by_value",
    "MARIADB, utf8mb4_czech_ci",
    "MARIADB, utf8mb4_uca1400_as_cs",
    "MYSQL_DRIVER@MYSQL, utf8mb4_cs_0900_ai_ci",
    "MYSQL_DRIVER@MYSQL, utf8mb4_ja_0900_as_cs"
  })
  void refusesRulesThatItCannotHold(Server server, String name) throws SQLException {
    try (Connection connection = database(server).connect()) {
      assertThatThrownBy(() -> collations(connection).of("text", name).compare("ch", "d"))
          .isInstanceOf(SQLFeatureNotSupportedException.class)
          .hasMessageContaining(name);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MARIADB, utf8mb4_general_ci, 'ADÁ.é@x.org  ', ADA.e@x.org",
    "MARIADB, utf8mb4_general_ci, straße, strase",
    "MARIADB, utf8mb4_unicode_ci, straße, strasse",
    "MARIADB, utf8mb4_unicode_ci, a\u200Bb１, ab1",
    "MARIADB, utf8mb4_general_ci, 山,",
    "MARIADB, utf8mb4_bin, é,",
    "MARIADB, utf8mb4_nopad_bin, 'a ', 'a '",
    "MYSQL_DRIVER@MYSQL, utf8mb4_0900_ai_ci, 'ADÁ.straße ', 'ADA.strasse '",
    "MYSQL_DRIVER@MYSQL, utf8mb4_0900_as_ci, ａb１, ab1",
    "MYSQL_DRIVER@MYSQL, utf8mb4_0900_as_ci, é,",
    "POSTGRESQL, caseless, ａb, ab",
    "POSTGRESQL, caseless, é,"
  })
  void foldsASearchValueToAscii(Server server, String name, String value, String folded)
      throws SQLException {
    try (Connection connection = database(server).connect()) {
      assertThat(collations(connection).of("text", name).foldToAscii(value)).isEqualTo(folded);
    }
  }

  private static Collations collations(Connection connection) throws SQLException {
    return new Collations(connection, Inspector.of(connection).session().dialect());
  }

  private static List<List<String>> sortedByServer(
      Server server, Connection connection, String type, String name) throws SQLException {
    String quoted = server.engine() == Engine.POSTGRESQL ? '"' + name + '"' : name;
    database(server)
        .execute(
            "DROP TABLE IF EXISTS words",
            "CREATE TABLE words (w " + type + (name.isEmpty() ? "" : " COLLATE " + quoted) + ")");
    int last = name.startsWith("latin1") ? 0xFF : name.startsWith("utf8mb3") ? 0xFFFF : 0x10FFFF;
    connection.setAutoCommit(false);
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO words VALUES (?)")) {
      for (String word : words()) {
        if (word.codePoints().allMatch(c -> c <= last)) {
          insert.setString(1, word);
          insert.addBatch();
        }
      }
      insert.executeBatch();
    }
    connection.setAutoCommit(true);
    return TestDatabase.query(
        connection,
        "SELECT w, dense_rank() OVER (ORDER BY w), lower(w), upper(w) FROM words ORDER BY 2");
  }

  private static List<String> words() {
    List<String> words = new ArrayList<>(NAMES);
    Random random = new Random(5);
    for (int i = 0; i < RANDOM_STRINGS; i++) {
      int[] alphabet = ALPHABETS.get(i % ALPHABETS.size()).codePoints().toArray();
      StringBuilder word = new StringBuilder();
      random
          .ints(1 + random.nextInt(5), 0, alphabet.length)
          .forEach(c -> word.appendCodePoint(alphabet[c]));
      words.add(word.toString());
    }
    return words;
  }
}
