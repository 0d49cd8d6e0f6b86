package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.Version;
import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code coda run} passes to a program, and where it finds things. */
@Tag("every-jdk")
class LauncherIT extends EndToEnd {
  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void passesEverythingThroughUntouched(String device) {
    sandbox.withMain(
        """
        args = MPI.Init(args);
        if (MPI.COMM_WORLD.Rank() == 0) {
          System.out.print(List.of(args) + "\\n\\n" + System.getenv("WORD") + " "
              + System.getProperty("flag") + " " + new String(System.in.readAllBytes()) + "EXIT");
          System.err.print("to stderr");
        }
        MPI.Finalize();
        """);
    sandbox.write("file", "expanded");
    List<String> arguments = List.of("", "a b", "@file", "-np", "9", "--help", "*", "--", "-o");

    Command.Result result =
        succeed(
            sandbox
                .command(
                    List.of("sh", "-c", "echo input | \"$@\"", "sh", Sandbox.CODA, "run"),
                    List.of("-np", 2, "--device", device, "-Dflag=x y", "-cp", "classes", "Main"),
                    arguments)
                .env("WORD", "word")
                .env("CODA_SUMMARY", "off"));

    assertThat(result.out()).isEqualTo(arguments + "\n\nword x y input\nEXIT");
    assertThat(result.err()).isEqualTo("to stderr");
  }

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev"})
  void runsAJarWithAWildcardClassPath(String device) throws IOException {
    sandbox.withClass("Library", "class Library { static String name() { return \"library\"; } }");
    sandbox.withMain(
        "args = MPI.Init(args); System.out.print(Library.name() + args[0]); MPI.Finalize();");
    Files.createDirectory(sandbox.file("my lib"));
    jar("my app.jar", "Main.class", "--main-class=Main");
    jar("my lib/library.jar", "Library.class", "--no-manifest");

    Command command =
        sandbox.coda(
            "run", "-np", 1, "-dev", device, "-cp", "my lib/*", "-jar", "my app.jar", "-x");

    assertThat(succeed(command).out()).isEqualTo("library-x");
  }

  private void jar(String name, String entry, String option) {
    String[] arguments = {
      "--create", "--file=" + sandbox.file(name), option, "-C", sandbox.file("classes") + "", entry
    };
    assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  @Test
  void servesASecondInit() {
    sandbox.withMain(
        "for (int i = 0; i < 2; i++) { MPI.Init(args); MPI.Finalize(); System.out.print('.'); }");

    assertThat(succeed(sandbox.run("niodev", 2, "Main")).out()).isEqualTo("....");
  }

  @Test
  void worksWithAHomeLaidOutAsDebians() throws IOException {
    Path home = sandbox.file("the share/mpj");
    Path libraries = Files.createDirectories(home.resolveSibling("java"));
    Files.createDirectories(home.resolve("lib"));
    Files.createSymbolicLink(home.resolve("conf"), Sandbox.MPJ_HOME.resolve("conf"));
    try (Stream<Path> jars = Files.list(Sandbox.MPJ_HOME.resolve("lib"))) {
      for (Path jar : jars.toList()) {
        String name = jar.getFileName().toString();
        boolean log4j = name.startsWith("log4j");
        Files.copy(jar, log4j ? libraries.resolve("log4j-1.2.jar") : home.resolve("lib/" + name));
      }
    }

    succeed(sandbox.run("hybdev", 3, "io.codaprof.examples.Hello").env("MPJ_HOME", home));

    assertThat(sandbox.profile().visitsByRank("work")).hasSize(3);
  }

  @Test
  void findsMpjWithoutMpjHome() {
    String classPath = succeed(sandbox.coda("classpath").withoutEnv("MPJ_HOME")).out().strip();

    assertThat(Stream.of(classPath.split(":")).map(Path::of))
        .allMatch(Files::isRegularFile)
        .extracting(path -> path.getFileName().toString())
        .containsExactly("coda.jar", "mpj.jar");
  }

  @Test
  void saysWhatIsWrongWithMpjHome() {
    Command.Result result = sandbox.coda("classpath").env("MPJ_HOME", sandbox.directory()).run();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("no lib/mpj.jar", "libmpj-java").hasLineCount(1);
  }

  @Test
  void theScriptWorksThroughLinks() throws IOException {
    Files.createSymbolicLink(sandbox.file("first link"), Sandbox.CODA);
    Path link = Files.createSymbolicLink(sandbox.file("second link"), Path.of("first link"));

    assertThat(succeed(sandbox.command(link, "--version")).all())
        .isEqualTo("coda " + Version.NUMBER + "\n");
  }
}
