package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.Version;
import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The archive, unpacked read-only under a path with spaces and started through a link. */
class ArchiveIT extends EndToEnd {
  private static final String NAME = "coda-" + Version.NUMBER;

  private Path home;

  @BeforeEach
  void unpack() throws IOException {
    Path archive = Sandbox.CHECKOUT.resolve("distribution/target/" + NAME + ".tar.gz");
    home = Files.createDirectory(sandbox.file("my tools")).resolve(NAME);
    succeed(Command.of("tar", "-xzf", archive, "-C", home.getParent()));
    succeed(Command.of("chmod", "-R", "a-w", home));
    Path links = Files.createDirectory(sandbox.file("links"));
    Files.createSymbolicLink(links.resolve("coda"), links.relativize(home.resolve("bin/coda")));
  }

  private Command coda(Object... words) {
    return sandbox.command("links/coda", List.of(words));
  }

  private String listing() {
    return succeed(Command.of("ls", "-lRA", home)).out();
  }

  @Test
  void holdsTheLicencesAndNoMpj() throws IOException {
    assertThat(home.resolve("lib").toFile().list())
        .containsExactlyInAnyOrder(
            "coda.jar", "coda-cli.jar", "cli-starter.jar", "coda-examples.jar", "start.sh");
    for (String jar : List.of("coda", "coda-cli", "cli-starter", "coda-examples")) {
      Command list =
          Command.of(Command.java().resolveSibling("jar"), "tf", "lib/" + jar + ".jar").in(home);
      assertThat(succeed(list).out().lines()).noneMatch(name -> name.matches("(mpi|xdev)/.*"));
    }
    assertThat(home.resolve("LICENSE"))
        .hasSameTextualContentAs(Sandbox.CHECKOUT.resolve("LICENSE"));
    assertThat(home.resolve("licenses/Apache-2.0.txt")).content().contains("Version 2.0");
    assertThat(licencesIn("coda.jar"))
        .contains("Google Inc.", "INRIA", "Luben Karavelov", "Meta Platforms", "Guillaume Laforge")
        .doesNotContain("picocli");
    assertThat(licencesIn("coda-cli.jar"))
        .contains("Luben Karavelov", "Remko Popma", "Gson", "EvalEx", "TomlJ", "The ANTLR Project");
    assertThat(home.resolve("docs/installing.md")).isRegularFile();
  }

  /** The text of a jar's licences, after checking that the archive has each too. */
  private String licencesIn(String jar) throws IOException {
    StringBuilder all = new StringBuilder();
    try (FileSystem zip = FileSystems.newFileSystem(home.resolve("lib").resolve(jar));
        Stream<Path> files = Files.list(zip.getPath("META-INF/licenses"))) {
      for (Path file : files.toList()) {
        String text = Files.readString(file);
        assertThat(home.resolve("licenses/" + file.getFileName())).content().contains(text);
        all.append(text);
      }
    }
    return all.toString();
  }

  @Test
  void runsTheDemoAndWritesNothingIntoItself() {
    String before = listing();

    succeed(coda("demo", "-o", "out"));

    assertThat(sandbox.profile().visitsOfRegion("MPI_Wait")).containsOnlyKeys(0, 1, 2, 3);
    assertThat(listing()).isEqualTo(before);
  }

  @Test
  void runsAProgramIntoADirectoryThatAnAsciiLocaleCannotName() {
    sandbox.withMain("MPI.Init(args); MPI.COMM_WORLD.Barrier(); MPI.Finalize();");
    sandbox.write(
        "job.sh", "links/coda run -np 2 --device niodev -o größe -cp classes Main && mv größe out");

    Command.Result result = succeed(sandbox.command("sh", "job.sh").env("LC_ALL", "C"));

    assertThat(result.err()).contains("größe/profile.cubex");
    assertThat(sandbox.profile().visitsOfRegion("MPI_Barrier")).containsOnlyKeys(0, 1);
    assertThat(succeed(coda("classpath")).out()).startsWith(home.resolve("lib/coda.jar") + ":");
  }

  @Test
  void saysWhatToInstall() {
    Command.Result withoutMpj = coda("demo").env("MPJ_HOME", "nowhere").run();
    assertThat(withoutMpj.status()).isEqualTo(1);
    assertThat(withoutMpj.err()).contains("MPJ Express 0.44", "libmpj-java");

    Command.Result withoutJava = coda("demo").env("JAVA_HOME", "nowhere").run();
    assertThat(withoutJava.status()).isEqualTo(1);
    assertThat(withoutJava.err()).hasLineCount(1).contains("not found. Install Java 17");

    sandbox.write("old/release", "JAVA_VERSION=\"11.0.2\"\n");
    assertThat(sandbox.write("old/bin/java", "").toFile().setExecutable(true)).isTrue();
    Command.Result oldJava = coda("demo").env("JAVA_HOME", sandbox.file("old")).run();
    assertThat(oldJava.status()).isEqualTo(1);
    assertThat(oldJava.err()).hasLineCount(1).contains("is Java 11.0.2. Install Java 17");
  }
}
