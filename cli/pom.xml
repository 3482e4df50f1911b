<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.jdwload</groupId>
    <artifactId>jdwload</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>jdwload-cli</artifactId>
  <description>The jdwload command</description>

  <dependencies>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-coordinator</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-worker</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-sandbox</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>blue.strategic.parquet</groupId>
      <artifactId>parquet-floor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>jdwload</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>io.jdwload.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
