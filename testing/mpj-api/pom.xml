<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mpj-api</artifactId>
  <description>
    This machine's MPJ Express, which Maven Central lacks, as a dependency to compile against.
    Use it with scope "provided": it is never shipped.
  </description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <exec executable="${project.basedir}/../../scripts/setup-mpj" outputproperty="mpj.found" logError="true" failonerror="true"/>
                <unzip src="${mpj.found}/lib/mpj.jar" dest="${project.build.outputDirectory}">
                  <patternset includes="**/*.class"/>
                </unzip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
