<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>compatibility</artifactId>
  <description>Tests that programs, scripts and files of earlier releases still work.</description>
</project>
