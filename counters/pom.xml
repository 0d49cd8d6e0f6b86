<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>counters</artifactId>
  <description>PAPI's counters and the events of native libraries.</description>

  <dependencies>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>measurement-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Shading cannot rename JNI classes, so Jna loads this copy privately. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>embed-jna</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>net.java.dev.jna</groupId>
                  <artifactId>jna</artifactId>
                  <version>5.17.0</version>
                  <includes>com/sun/jna/*.class,com/sun/jna/internal/**,**/linux-x86-64/*,**/linux-aarch64/*,**/linux-ppc64le/*</includes>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/META-INF/coda/jna</outputDirectory>
              <markersDirectory>${project.build.outputDirectory}/META-INF/coda/jna</markersDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
