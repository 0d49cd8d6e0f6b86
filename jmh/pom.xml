<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmh</artifactId>
  <description>The benchmarks.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>mpj-runtime</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>async-profiler</artifactId>
      <version>4.6</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>mpj-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>prediction</artifactId>
      <exclusions>
        <!-- Its classes must come from coda.jar, which is what users run. -->
        <exclusion>
          <groupId>io.codaprof</groupId>
          <artifactId>finalization</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.codaprof</groupId>
          <artifactId>trace</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>traces</artifactId>
      <exclusions>
        <!-- Its classes must come from coda.jar, which is what users run. -->
        <exclusion>
          <groupId>io.codaprof</groupId>
          <artifactId>finalization</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.codaprof</groupId>
          <artifactId>trace</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
