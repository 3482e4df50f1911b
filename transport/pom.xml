<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.jdwload</groupId>
    <artifactId>jdwload</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>jdwload-transport</artifactId>
  <description>Carries the worker protocol over gRPC</description>

  <dependencies>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jdwload</groupId>
      <artifactId>jdwload-proto</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport-classes-epoll</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport-native-epoll</artifactId>
      <classifier>linux-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
  </dependencies>
</project>
