package io.formlock;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.formlock.format.FormatCipher;
import org.junit.jupiter.api.Test;

class SdkArchitectureTest {
  private static final JavaClasses SDK = new ClassFileImporter().importPath("target/classes");

  /** These lie beneath every package, but released programs know them by their present names. */
  private static final DescribedPredicate<JavaClass> BASE_TYPES =
      belongToAnyOf(FormlockException.class, InvalidValueException.class, FormatCipher.class);

  @Test
  void packagesFormNoCycleAboveTheBaseTypes() {
    slices()
        .matching("io.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(alwaysTrue(), BASE_TYPES)
        .check(SDK);
  }

  @Test
  void theBaseTypesDependOnNothingElseOfOurs() {
    noClasses()
        .that(BASE_TYPES)
        .should()
        .dependOnClassesThat(resideInAPackage("io.formlock..").and(not(BASE_TYPES)))
        .check(SDK);
  }

  @Test
  void knowsNoSqlAndNoSpring() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.sql..", "javax.sql..", "org.apache.calcite..", "org.springframework..")
        .check(SDK);
  }
}
