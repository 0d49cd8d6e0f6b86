<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.codaprof</groupId>
    <artifactId>coda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mpj-runtime</artifactId>
  <description>coda.jar: what users depend on.</description>

  <dependencies>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>agent</artifactId>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>trace</artifactId>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>finalization</artifactId>
    </dependency>
    <dependency>
      <groupId>io.codaprof</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>coda</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>premain</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java8</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>-Xlint:-options,-classfile</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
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
                <ant antfile="${project.basedir}/../distribution/src/main/licenses.xml">
                  <property name="jar" value="coda.jar"/>
                  <property name="classes" value="${project.build.outputDirectory}"/>
                  <reference refid="maven.runtime.classpath" torefid="bundled"/>
                </ant>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <relocations>
                <relocation>
                  <pattern>com.glaforge.i18n.io</pattern>
                  <shadedPattern>io.codaprof.internal.shaded.encoding</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.protobuf</pattern>
                  <shadedPattern>io.codaprof.internal.shaded.protobuf</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>io.codaprof.internal.shaded.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.codaprof.internal.agent.probe.DontInline</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.DontInline</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>google/**</exclude>
                    <exclude>core/**</exclude>
                    <exclude>io/codaprof/internal/agent/probe/DontInline.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>io.codaprof.internal.premain.Premain</Premain-Class>
                    <!-- The jar itself, under both its names, so that every loader sees the probes. -->
                    <Boot-Class-Path>coda.jar mpj-runtime-${project.version}.jar</Boot-Class-Path>
                    <Automatic-Module-Name>io.codaprof</Automatic-Module-Name>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <!-- The jar of sources covers every module in coda.jar. -->
          <execution>
            <phase>post-integration-test</phase>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/main/java8</source>
                <source>../measurement-core/src/main/java</source>
                <source>../agent/src/main/java</source>
                <source>../thread-aggregation/src/main/java</source>
                <source>../system-tree/src/main/java</source>
                <source>../unification/src/main/java</source>
                <source>../trace/src/main/java</source>
                <source>../cube-writer/src/main/java</source>
                <source>../finalization/src/main/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourcepath>${project.basedir}/../measurement-core/src/main/java</sourcepath>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
