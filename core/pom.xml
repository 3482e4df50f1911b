<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.jdwload</groupId>
    <artifactId>jdwload</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>jdwload-core</artifactId>
  <description>Records, values, routing and the messages between coordinator and worker; no gRPC, no JDBC</description>

  <properties>
    <!-- The per-row code is tested as it runs, vectorised and with escape analysis. -->
    <test.jit>-XX:TieredStopAtLevel=4</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
