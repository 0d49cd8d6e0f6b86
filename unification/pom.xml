<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>unification</artifactId>
  <description>The wire format, the log-depth reduction and the collation of values.</description>

  <dependencies>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>measurement-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>system-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
