<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archive that users unpack.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>cli</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>examples</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>licenses</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${project.build.directory}/licenses"/>
                <union id="licenses">
                  <fileset dir="../mpj-runtime/target/classes/META-INF/licenses"/>
                  <fileset dir="../tools/cli/target/classes/META-INF/licenses"/>
                </union>
                <copy todir="${project.build.directory}/licenses">
                  <resources refid="licenses"/>
                </copy>
                <concat destfile="${project.build.directory}/licenses/NOTICES.md">
                  <restrict>
                    <resources refid="licenses"/>
                    <name name="NOTICES.md"/>
                  </restrict>
                </concat>
              </target>
            </configuration>
          </execution>
          <!-- Tells bin/coda that all is built, so that it does not start Maven under the tests. -->
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <touch file="${project.basedir}/../tools/cli/target/built.stamp"/>
                <touch file="${project.basedir}/../examples/target/built.stamp"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/main/assembly/archive.xml</descriptor>
              </descriptors>
              <finalName>coda-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
