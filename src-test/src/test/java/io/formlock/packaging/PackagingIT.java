package io.formlock.packaging;

import static io.formlock.keys.Workspace.ROOT;
import static io.formlock.packaging.Installation.manual;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.Formlock;
import io.formlock.keys.MasterKey;
import io.formlock.keys.Workspace;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code mvn install} leaves, used as the manual says, from outside the source tree. */
class PackagingIT {
  private static final String VERSION = "0.1.0-SNAPSHOT";
  private static final String H2 = "com.h2database:h2:2.4.240";
  private static final String JAVA =
      "java -XX:TieredStopAtLevel=1 -Dformlock.policy=formlock.yaml ";
  private static final String ANSWERS = "Ada Quill\nBO THORNE\nADA QUILL\n";

  @TempDir static Path folder;
  private static Installation installed;
  private static Workspace work;
  private static String storedSsn;

  @BeforeAll
  static void install() throws Exception {
    installed = new Installation(folder);
    work = installed.work;
    Files.writeString(
        work.policy,
        """
        version: 1
        keyring: formlock.keyring
        fields:
          name: {format: text, columns: [customers.name]}
          email: {format: email, columns: [customers.email]}
          ssn: {format: us-ssn, columns: [customers.ssn]}
        """);
    storedSsn =
        Formlock.init(work.policy, MasterKey.passphrase(System.getenv("FORMLOCK_PASSPHRASE")))
            .field("ssn")
            .encrypt("219-44-1001");
  }

  @AfterAll
  static void uninstall() throws IOException {
    if (installed != null) {
      installed.returnLibraries();
    }
  }

  @Test
  void aProjectThatDependsOnTheDriverAloneDoesTheMainJob() throws Exception {
    List<String> jars =
        installed.project(
            "driver",
            List.of("Job.java"),
            manual("xml").get(1),
            H2,
            "org.postgresql:postgresql:42.7.15",
            "org.mariadb.jdbc:mariadb-java-client:3.5.11");
    assertThat(jars)
        .noneMatch(jar -> jar.matches("(?i)(slf4j-nop|logback|log4j|spring|hikari|junit).*"));
    try (TestDatabase postgres = Engine.POSTGRESQL.create();
        TestDatabase mariadb = Engine.MARIADB.create()) {
      String job =
          "-cp 'target/classes:lib/*' Job jdbc:h2:mem: '%s' '%s'"
              .formatted(postgres.tappedUrl(), mariadb.tappedUrl());
      assertThat(work.run("cd driver; " + JAVA + job)).endsWith(ANSWERS.repeat(3));
      for (TestDatabase database : List.of(postgres, mariadb)) {
        assertThat(database.traffic()).contains(storedSsn).doesNotContain("219-44-1001", "Quill");
      }
    }
    assertThat(
            work.run(
                "cd driver; "
                    + JAVA
                    + "-p lib --add-modules ALL-MODULE-PATH -cp target/classes Job jdbc:h2:mem:"))
        .endsWith(ANSWERS);
  }

  @Test
  void theSdkStaysLightAndIsAModule() throws Exception {
    assertThat(installed.project("sdk", List.of(), manual("xml").get(1).replace("-jdbc", "-sdk")))
        .map(jar -> jar.replaceFirst("-\\d.*", ""))
        .containsExactlyInAnyOrder(
            "formlock-sdk", "bcprov-jdk18on", "automaton", "snakeyaml-engine", "jspecify");
    assertThat(
            work.run(
                """
                cd sdk
                echo 'module application { requires io.formlock; }' >module-info.java
                javac -p lib -d modular module-info.java "$TREE/src-test/src/test/resources/packaging/Modular.java"
                java -p lib:modular -m application/application.Modular
                """))
        .endsWith(storedSsn + "\nADA\nADA\nio.formlock exports its plumbing: false\n");
  }

  @Test
  void theSingleJarWorksBesideOlderLibraries() throws Exception {
    List<String> jars =
        installed.project(
            "beside",
            List.of("Job.java", "Beside.java"),
            manual("xml").get(2),
            H2,
            "org.apache.calcite:calcite-core:1.31.0",
            "com.google.guava:guava:29.0-jre",
            "org.bouncycastle:bcprov-jdk15on:1.60");
    assertThat(jars)
        .filteredOn(jar -> jar.startsWith("formlock"))
        .containsExactly("formlock-jdbc-" + VERSION + "-all.jar");
    String own = "[SELECT 1, 1.6]\n";
    assertThat(
            work.run(
                "cd beside; "
                    + JAVA
                    + "-cp 'target/classes:lib/*' Beside jdbc:h2:mem: 2>errors || cat errors"))
        .isEqualTo(own + ANSWERS + own);
  }

  @Test
  void theSingleJarHoldsNoClassOrServiceUnderAnotherName() throws Exception {
    try (ZipFile jar =
        new ZipFile(installed.clone.resolve("jdbc-proxy/target/formlock-jdbc-all.jar").toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .filteredOn(
              name ->
                  !name.matches(
                      "io/formlock/.*|META-INF/services/io\\.formlock\\..*|META-INF/[^/]*"))
          .containsExactly("META-INF/services/java.sql.Driver");
      assertThat(text(jar, "META-INF/services/java.sql.Driver"))
          .isEqualToIgnoringWhitespace("io.formlock.jdbc.FormlockDriver");
      assertThat(text(jar, "META-INF/NOTICE"))
          .containsOnlyOnce("UNICODE LICENSE")
          .contains("Jackson");
      assertThat(text(jar, "META-INF/MANIFEST.MF"))
          .contains("Automatic-Module-Name: io.formlock.jdbc");
    }
  }

  @Test
  void theSingleJarWorksInSqlLine() throws Exception {
    installed.project("shell", List.of(), manual("xml").get(2), H2, "sqlline:sqlline:1.12.0");
    Files.writeString(
        folder.resolve("shell/shop.sql"),
        """
        CREATE TABLE customers (name VARCHAR(60), email VARCHAR(80), ssn CHAR(11));
        INSERT INTO customers VALUES ('Ada Quill', 'ada.quill@example.org', '219-44-1001');
        !columns CUSTOMERS
        SELECT lower(name) FROM customers ORDER BY name;
        !connect jdbc:h2:./shop sa ""
        SELECT ssn FROM customers;
        """);
    String command = "cd shell; " + manual("sh").get(1).replace("java ", JAVA + "-Duser.home=. ");
    assertThat(work.run(command.replaceFirst("-e .*", "-f shop.sql")))
        .contains("EMAIL", "ada quill", storedSsn);
    assertThat(work.run(command)).contains("Ada Quill", "219-44-1001");
  }

  @Test
  void thePlugInWorksWithTheNewestFlyway() throws Exception {
    installed.project(
        "flyway",
        List.of("Migrate.java"),
        Workspace.snippets("migration-tools.md", "xml").get(0),
        H2,
        "org.flywaydb:flyway-core:13.13.0");
    work.run(
        """
        cd flyway; mkdir sql
        echo "CREATE TABLE customers (name VARCHAR(60), email VARCHAR(80), ssn CHAR(11));
          INSERT INTO customers (ssn) VALUES ('219-44-1001');" >sql/V1__seed.sql
        %s -cp 'target/classes:lib/*' Migrate jdbc:formlock:h2:./shop
        """
            .formatted(JAVA));
    assertThat(Files.readString(folder.resolve("flyway/shop.mv.db"), ISO_8859_1))
        .contains(storedSsn)
        .doesNotContain("219-44-1001");
  }

  @Test
  void theUnpackedCommandDoesTheMainJobWithoutMaven() throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      database.execute(
          "CREATE TABLE customers (id INT PRIMARY KEY, name TEXT, email TEXT, ssn CHAR(11))",
          "INSERT INTO customers VALUES (1, 'Ada Quill', 'ada.quill@example.org', '219-44-1001')");
      String unpack =
          """
          mvn() { return 1; }; export -f mvn
          mkdir 'a folder'; cd 'a folder'
          cp ../clone/admin-ui/target/formlock-command.tar.gz .
          """;
      assertThat(work.run(unpack + manual("sh").get(2)))
          .contains("SQLState 22")
          .doesNotContain("SLF4J", "DEBUG");
      work.run(
          "ln -s 'a folder'/formlock-*/formlock run; ./run migrate --yes --url '"
              + database.url()
              + "'");
      assertThat(database.query("SELECT ssn FROM customers")).containsExactly(List.of(storedSsn));
      assertThat(work.run("./run decrypt --field ssn " + storedSsn)).isEqualTo("219-44-1001\n");
    }
    String page =
        work.run(
            """
            JAVA_OPTS="-XX:TieredStopAtLevel=1 -Duser.home=$PWD" ./run console --port 0 >console.log 2>&1 &
            trap "kill $!" EXIT
            until grep -q 'console is at' console.log; do kill -0 $!; sleep 0.2; done
            exec 3<>"/dev/tcp/127.0.0.1/$(sed -n 's|.*console is at .*:\\([0-9]*\\).*|\\1|p' console.log)"
            printf 'GET /login HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3; cat <&3
            """);
    assertThat(page).startsWith("HTTP/1.1 200").contains("<form");
  }

  @Test
  void theSampleRunsAsItsReadmeSays() throws Exception {
    Path sample = installed.clone.resolve("sample");
    assertThat(Files.readString(sample.resolve("pom.xml")))
        .containsIgnoringWhitespaces(Workspace.snippets("spring-boot.md", "xml").get(0));
    // The source tree's launcher has tests of its own, and would compile the clone again.
    String script =
        Workspace.snippets("../sample/README.md", "sh")
            .get(0)
            .replace(
                "../formlock ",
                "java -cp '" + System.getProperty("java.class.path") + "' io.formlock.cli.Main ");
    assertThat(
            work.run(
                "cd clone/sample; export JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1\n" + script))
        .endsWith("Ada Quill paid 1250 cents with 4111111111111111\n");
    assertThat(sample.resolve("target/surefire-reports/io.formlock.sample.ShopTest.txt"))
        .content()
        .contains("Tests run: 6, Failures: 0");
    assertThat(Files.readString(sample.resolve("target/shop.mv.db"), ISO_8859_1))
        .contains("FORMLOCK_LEDGER")
        .doesNotContain("Quill", "4111111111111111");
  }

  @Test
  void everyJarIsInTheBomWithSourcesJavadocANoticeAndAModuleName() throws Exception {
    List<String> managed =
        Pattern.compile("<artifactId>(formlock-(?!bom)[\\w-]+)<")
            .matcher(Files.readString(ROOT.resolve("bom/pom.xml")))
            .results()
            .map(found -> found.group(1))
            .distinct()
            .toList();
    Path group = installed.repository.resolve("io/formlock");
    assertThat(group.toFile().list())
        .filteredOn(name -> !name.matches("formlock-(bom|parent)"))
        .containsExactlyInAnyOrderElementsOf(managed);
    String page = Files.readString(ROOT.resolve("docs/packaging.md"));
    for (String artifact : managed) {
      String stem =
          group.resolve(artifact).resolve(VERSION).resolve(artifact + "-" + VERSION).toString();
      String module =
          ModuleFinder.of(Path.of(stem + ".jar")).findAll().iterator().next().descriptor().name();
      assertThat(module).startsWith("io.formlock").doesNotContain("unpublished");
      if (page.contains("| `" + artifact + "`")) {
        assertThat(page).contains("`%s` | `%s`".formatted(artifact, module));
      }
      try (ZipFile jar = new ZipFile(stem + ".jar");
          ZipFile sources = new ZipFile(stem + "-sources.jar");
          ZipFile javadoc = new ZipFile(stem + "-javadoc.jar")) {
        assertThat(text(jar, "META-INF/NOTICE")).contains("Apache Calcite", "Unicode, Inc.");
        assertThat(text(jar, "META-INF/LICENSE")).contains("Apache License");
        assertThat(sources.stream())
            .anyMatch(entry -> entry.getName().endsWith("package-info.java"));
        assertThat(text(javadoc, "allpackages-index.html")).contains("io.formlock");
      }
    }
  }

  /** The clone was built in another folder and time zone. */
  @Test
  void theCloneBuildsTheSameBytesAsThisTree() throws Exception {
    try (Stream<Path> files = Files.walk(installed.clone)) {
      List<Path> built =
          files
              .map(installed.clone::relativize)
              .filter(
                  path ->
                      path.toString()
                          .matches(
                              "(?!sample|src-test).*/target/formlock[^/]*(?<!-javadoc)\\.(jar|tar\\.gz)"))
              .toList();
      assertThat(built).hasSizeGreaterThan(20);
      assertThat(built)
          .as("files that differ from this tree's, which must have had a clean build")
          .filteredOn(path -> differs(installed.clone.resolve(path), ROOT.resolve(path)))
          .isEmpty();
    }
  }

  private static boolean differs(Path one, Path other) {
    try {
      return Files.mismatch(one, other) >= 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(ZipFile jar, String name) throws IOException {
    assertThat(jar.getEntry(name)).as(name + " in " + jar.getName()).isNotNull();
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), ISO_8859_1);
  }
}
