package io.formlock.jdbc;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the driver's packages to their layers. */
class ArchitectureTest {
  private static final String ROOT = "io.formlock.jdbc";
  private static final JavaClasses DRIVER =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.contains("test-classes")
                      && !location.matches(
                          Pattern.compile(".*(Test(\\$.*)?|MemoryCatalog.*|Shapes)\\.class")))
          .importPackages(ROOT);

  private static final List<String> LAYERS =
      List.of(
          "",
          "sql",
          "error",
          "metrics",
          "schema",
          "dialect",
          "value",
          "ledger",
          "resolve",
          "plan",
          "compute.plan",
          "compute.run",
          "eval",
          "collation",
          "engine",
          "dialect.h2",
          "dialect.postgres",
          "dialect.mariadb",
          "dialect.mysql");

  /** The longest name in the table that holds a class's package; else that package's own name. */
  private static String layer(JavaClass type) {
    String name = type.getPackageName().substring(ROOT.length()).replaceFirst("^\\.", "");
    return LAYERS.stream()
        .filter(layer -> (name + ".").startsWith(layer + "."))
        .max(Comparator.comparingInt(String::length))
        .orElse(name);
  }

  @Test
  void everyPackageIsInTheTable() {
    assertThat(DRIVER.stream().map(ArchitectureTest::layer).distinct())
        .containsExactlyInAnyOrderElementsOf(LAYERS);
  }

  /**
   * Every layer but {@code sql} may also use {@code error} and {@code metrics}. A database's
   * package needs {@code sql} and {@code schema}, since the interfaces of {@code dialect} are in
   * their terms.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''               | engine value
          sql              | ''
          error            | ''
          metrics          | ''
          schema           | ''
          dialect          | sql schema
          value            | schema dialect
          ledger           | schema dialect
          resolve          | sql schema dialect
          plan             | resolve value sql schema dialect
          collation        | sql dialect
          eval             | collation sql dialect
          compute.plan     | eval resolve sql schema dialect
          compute.run      | compute.plan plan eval collation resolve value sql schema dialect
          engine           | sql schema dialect value ledger resolve plan compute.plan compute.run eval collation
          dialect.h2       | dialect sql schema eval collation
          dialect.postgres | dialect sql schema eval collation
          dialect.mariadb  | dialect sql schema eval collation
          dialect.mysql    | dialect sql schema eval collation dialect.mariadb
          """)
  void aLayerImportsOnlyWhatTheTableAllows(String layer, String imports) {
    assertThat(LAYERS).contains(layer);
    List<String> allowed = new ArrayList<>(List.of(layer));
    if (!imports.isEmpty()) {
      allowed.addAll(List.of(imports.split(" ")));
    }
    if (!layer.equals("sql")) {
      allowed.addAll(List.of("error", "metrics"));
    }
    Set<String> faults = new TreeSet<>();
    for (JavaClass type : DRIVER) {
      for (Dependency dependency :
          layer(type).equals(layer) ? type.getDirectDependenciesFromSelf() : Set.<Dependency>of()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        boolean barred =
            used.getPackageName().startsWith(ROOT)
                ? !allowed.contains(layer(used))
                : layer.equals("sql") && used.getPackageName().startsWith("io.formlock");
        if (barred) {
          faults.add(type.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.formlock.(**)").should().beFreeOfCycles().check(DRIVER);
  }

  @Test
  void nothingOutsideADatabasesPackageDependsOnIt() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".dialect.*..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + ".dialect.*..")
        .check(DRIVER);
  }

  /** MySQL's package builds on MariaDB's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "H2|dialect.h2",
        "Postgres|dialect.postgres",
        "Pg|dialect.postgres",
        "Maria|dialect.mariadb dialect.mysql",
        "MySql|dialect.mysql"
      })
  void onlyItsOwnPackageNamesADatabase(String word, String owners) {
    Pattern named =
        Pattern.compile(
            "(?<![a-z])(?i:%1$s)|%1$s".formatted(word) + (word.equals("MySql") ? "|Mysql" : ""));
    Set<String> faults = new TreeSet<>();
    for (JavaClass type : DRIVER) {
      if (!List.of(owners.split(" ")).contains(layer(type))) {
        faults.add(type.getName());
        type.getMembers().stream()
            .map(JavaMember::getName)
            .forEach(name -> faults.add(type.getName() + "#" + name));
      }
    }
    assertThat(faults)
        .isNotEmpty()
        .filteredOn(
            name ->
                named
                    .matcher(name.substring(name.lastIndexOf(name.contains("#") ? '#' : '.')))
                    .find())
        .isEmpty();
  }
}
