package io.formlock.packaging;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMembers;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.operations.Connections;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.csv.Escapes;
import java.sql.DatabaseMetaData;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In operations and the command, only a database's own backend knows of that database. */
class BackendBoundaryTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("Test.class"))
          .importPackages("io.formlock.operations", "io.formlock.cli");

  /** MySQL builds on MariaDB. */
  @ParameterizedTest
  @CsvSource({"h2, h2", "postgres, postgres", "mariadb, mysql", "mysql, mysql"})
  void nothingElseNamesOrUsesADatabase(String database, String heir) {
    DescribedPredicate<JavaClass> outside =
        DescribedPredicate.not(resideInAnyPackage("..backend." + database, "..backend." + heir));
    String named = "(?i).*" + database + ".*";
    noClasses().that(outside).should().haveNameMatching(named).check(CLASSES);
    noClasses().that(outside).should().dependOnClassesThat().haveNameMatching(named).check(CLASSES);
    // The escapes of a file's text format are named for the database that writes it.
    noMembers()
        .that()
        .areDeclaredInClassesThat(outside)
        .and()
        .areNotDeclaredIn(Escapes.class)
        .should()
        .haveNameMatching(named)
        .check(CLASSES);
  }

  /** The demo prints the database's name, and {@link Connections} has only a URL to go by. */
  @Test
  void nothingElseAsksWhichDatabaseThisIs() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..backend..")
        .and()
        .doNotHaveSimpleName("DemoShop")
        .and()
        .doNotBelongToAnyOf(Connections.class)
        .should()
        .callMethod(Dialect.class, "name")
        .orShould()
        .callMethod(Dialect.class, "urlScheme")
        .orShould()
        .callMethod(DatabaseMetaData.class, "getDatabaseProductName")
        .orShould()
        .callMethod(DatabaseMetaData.class, "getDriverName")
        .orShould()
        .callMethod(DatabaseMetaData.class, "getURL")
        .check(CLASSES);
  }

  @Test
  void everyDialectHasOneBackend() {
    Stream<String> dialects =
        ServiceLoader.load(Dialect.class).stream().map(each -> each.type().getName());
    assertThat(Backend.all())
        .map(backend -> backend.dialect().getClass().getName())
        .containsExactlyInAnyOrderElementsOf(dialects.toList());
  }
}
