<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>modelling</artifactId>
  <description>Performance models: fitting, their language and their reports.</description>

  <dependencies>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ezylang</groupId>
      <artifactId>EvalEx</artifactId>
      <version>3.6.0</version>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-core</artifactId>
      <version>4.0.1</version>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
