package io.formlock.console;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ConsoleArchitectureTest {
  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("io.formlock.(**)")
        .should()
        .beFreeOfCycles()
        .check(new ClassFileImporter().importPath("target/classes"));
  }
}
