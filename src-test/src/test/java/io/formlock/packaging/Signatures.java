package io.formlock.packaging;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Spells out what a program can rely on in a type, one fact to a line. It reads class files, so it
 * needs none of the frameworks that the integrations extend.
 */
final class Signatures {
  private Signatures() {}

  /** The compiled classes of the libraries that the manual offers. */
  static JavaClasses libraries(Path root) {
    return new ClassFileImporter()
        .importPaths(
            Stream.of(
                    "sdk",
                    "jdbc-proxy",
                    "operations",
                    "integrations/flyway",
                    "integrations/spark",
                    "integrations/spring-boot",
                    "integrations/vault")
                .map(module -> root.resolve(module).resolve("target/classes"))
                .toList());
  }

  /** Each line starts with the type's name. A type that is not public has none. */
  static SortedSet<String> of(JavaClass type) {
    SortedSet<String> facts = new TreeSet<>();
    if (!type.getModifiers().contains(JavaModifier.PUBLIC)) {
      return facts;
    }
    String name = type.getName();
    facts.add(name + (type.isInterface() ? " is an interface" : " is a class"));
    Stream.concat(type.getRawSuperclass().stream(), type.getRawInterfaces().stream())
        .filter(parent -> !parent.isEquivalentTo(Object.class))
        .forEach(parent -> facts.add(name + " extends " + parent.getName()));
    type.getMembers().stream()
        .filter(member -> isPublic(member.getModifiers()))
        .forEach(member -> facts.add(name + " has " + spell(member)));
    if (type.isInterface()) {
      facts.add(
          name
              + " is implemented by writing "
              + type.getMethods().stream()
                  .filter(method -> method.getModifiers().contains(JavaModifier.ABSTRACT))
                  .map(JavaMember::getName)
                  .sorted()
                  .toList());
    }
    return facts;
  }

  private static boolean isPublic(Set<JavaModifier> modifiers) {
    return modifiers.contains(JavaModifier.PUBLIC) && !modifiers.contains(JavaModifier.SYNTHETIC);
  }

  private static String spell(JavaMember member) {
    String prefix = member.getModifiers().contains(JavaModifier.STATIC) ? "static " : "";
    if (member instanceof JavaField field) {
      return prefix + field.getType().getName() + " " + field.getName();
    }
    JavaCodeUnit code = (JavaCodeUnit) member;
    return prefix
        + code.getReturnType().getName()
        + " "
        + code.getName()
        + code.getParameterTypes().stream().map(JavaType::getName).collect(joining(", ", "(", ")"))
        + code.getExceptionTypes().stream()
            .map(thrown -> " throws " + thrown.getName())
            .sorted()
            .collect(joining());
  }
}
