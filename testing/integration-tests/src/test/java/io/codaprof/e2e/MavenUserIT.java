package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.Version;
import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code mvn install} on a copy of the sources, and then a project of its own that uses Coda. */
class MavenUserIT extends EndToEnd {
  private static final Path PROJECT =
      Sandbox.CHECKOUT.resolve("testing/integration-tests/src/test/project");

  /** JUnit would warn of each link. */
  @AfterEach
  void removeRepository() {
    succeed(Command.of("rm", "-rf", sandbox.file("repository")));
  }

  @Test
  void aSeparateProjectIsProfiledAndReadsItsProfile() throws IOException {
    Path repository = sandbox.file("repository");
    shareAllBut(
        Path.of(System.getProperty("test.maven.repository")), repository, Path.of("io/codaprof"));
    copySources(Sandbox.CHECKOUT, "clone");
    maven(
        "clone",
        "-Dquick",
        "-Dmaven.test.skip",
        "-pl",
        ":mpj-runtime,:analysis,:mpj-api",
        "-am",
        "install");
    succeed(Command.of("rm", "-r", sandbox.file("clone")));

    assertInstalled("mpj-runtime", "sources", "io/codaprof/Coda.java");
    assertInstalled("mpj-runtime", "javadoc", "io/codaprof/events/Library.html");
    assertInstalled("analysis", "sources", "io/codaprof/analysis/CubeFile.java");
    assertInstalled("analysis", "javadoc", "io/codaprof/analysis/CubeFile.html");

    copySources(PROJECT, "app");
    maven("app", "-Dcoda.version=" + Version.NUMBER, "compile");
    String classPath =
        Sandbox.path("app/target/classes", Files.readString(sandbox.file("app/target/classpath")));
    assertThat(classPath).doesNotContain("mpj-api");

    String agent = "io/codaprof/mpj-runtime/%1$s/mpj-runtime-%1$s.jar".formatted(Version.NUMBER);
    succeed(
        sandbox.coda(
            "run",
            "-np",
            2,
            "-o",
            "out",
            "-javaagent:" + repository.resolve(agent),
            "-cp",
            classPath,
            "org.example.Work"));
    assertThat(sandbox.profile().visitsOfRegion("step")).isEqualTo(Map.of(0, 3L, 1, 3L));
    assertThat(sandbox.profile().visitsOfRegion("MPI_Barrier")).isEqualTo(Map.of(0, 3L, 1, 3L));

    Command read = sandbox.java("-cp", classPath, "org.example.Read", "out");
    assertThat(succeed(read).out()).isEqualTo("step: 6 visits\n");
  }

  private void assertInstalled(String artifact, String classifier, String entry)
      throws IOException {
    String jar =
        "repository/io/codaprof/%1$s/%2$s/%1$s-%2$s-%3$s.jar"
            .formatted(artifact, Version.NUMBER, classifier);
    try (ZipFile zip = new ZipFile(sandbox.file(jar).toFile())) {
      assertThat(zip.getEntry(entry)).as("%s in %s", entry, jar).isNotNull();
    }
  }

  /** Links to the user's repository, so that nothing is fetched again, except for one folder. */
  private static void shareAllBut(Path real, Path own, Path excluded) throws IOException {
    Files.createDirectories(own);
    if (!Files.isDirectory(real)) {
      return;
    }
    try (Stream<Path> entries = Files.list(real)) {
      for (Path entry : entries.toList()) {
        Path name = entry.getFileName();
        if (!excluded.startsWith(name)) {
          Files.createSymbolicLink(own.resolve(name), entry);
        } else if (excluded.getNameCount() > 1) {
          shareAllBut(entry, own.resolve(name), name.relativize(excluded));
        }
      }
    }
  }

  private void copySources(Path from, String to) throws IOException {
    Path archive = sandbox.file(to + ".tar");
    List<String> excluded =
        Stream.of("target", ".git", ".mpj", ".tools", "node_modules")
            .map(name -> "--exclude=" + name)
            .toList();
    succeed(Command.of("tar", "-cf", archive, excluded, "-C", from, "."));
    succeed(Command.of("tar", "-xf", archive, "-C", Files.createDirectory(sandbox.file(to))));
  }

  private void maven(String directory, String... words) {
    succeed(
        Command.of(
                Path.of(System.getProperty("test.maven.home"), "bin", "mvn"),
                List.of("-B", "-q", "-Dmaven.repo.local=" + sandbox.file("repository")),
                List.of(words))
            .in(sandbox.file(directory))
            .env("MPJ_HOME", Sandbox.MPJ_HOME)
            .withoutEnv("MAVEN_PROJECTBASEDIR")
            .timeout(Duration.ofMinutes(10)));
  }
}
