<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.formlock</groupId>
    <artifactId>formlock-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>formlock-operations</artifactId>
  <name>Formlock operations</name>

  <properties>
    <module.name>io.formlock.operations</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.formlock</groupId>
      <artifactId>formlock-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
    </dependency>
  </dependencies>
</project>
