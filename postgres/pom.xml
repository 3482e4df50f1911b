<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.jdwload</groupId>
    <artifactId>jdwload</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>jdwload-postgres</artifactId>
  <description>All SQL: logins, catalog, writing, ledger and recovery</description>

  <dependencies>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <!-- The driver's classes carry these annotations, and javac warns when it cannot read them. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
