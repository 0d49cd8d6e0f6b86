package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** A directory in which a test compiles programs and runs them on real MPJ, as a user would. */
record Sandbox(Path directory) {
  static final Path CHECKOUT = Prerequisites.checkout();
  static final Path CODA = CHECKOUT.resolve("bin/coda");
  static final Path CODA_JAR = CHECKOUT.resolve("mpj-runtime/target/coda.jar");

  /** The manual's launch lines have it, for JDK 24 and later. */
  static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  /**
   * Also verifies the JDK's classes, for tests that weave those. It makes a JVM start far slower.
   */
  static final String VERIFY_ALL = "-Xverify:all";

  static final String AGENT = "-javaagent:" + CODA_JAR;
  static final Path EXAMPLES = CHECKOUT.resolve("examples/target/coda-examples.jar");
  static final Path MPJ_HOME =
      Path.of(succeed(Command.of(CHECKOUT.resolve("scripts/setup-mpj"))).out().strip());
  static final Path RANK_JDK =
      Path.of(System.getProperty("test.rank.jdk", System.getProperty("java.home")));

  /**
   * Most jobs end before the optimizing compiler pays off, so it is left out. The demo, MPJ's own
   * launcher and the runs on further JDKs keep it.
   */
  private static final String COMPILERS =
      "-XX:TieredStopAtLevel=" + (System.getProperty("test.rank.jdk") == null ? 1 : 4);

  private static final Path ISOLATED =
      CHECKOUT.resolve("testing/integration-tests/src/test/scripts/isolated");
  static final boolean CAN_ISOLATE = Command.of(ISOLATED, "true").run().status() == 0;

  /** Runs the command, and fails the test unless its status is 0. */
  static Command.Result succeed(Command command) {
    Command.Result result = command.run();
    assertThat(result.status()).as(result.all()).isZero();
    return result;
  }

  /** Compiles the class {@code Main}, with this body of {@code main}, into {@code classes}. */
  Sandbox withMain(String body) {
    return withClass(
        "Main",
        """
        import io.codaprof.*;
        import java.nio.file.*;
        import java.util.*;
        import mpi.MPI;

        public class Main {
          public static void main(String[] args) throws Exception {
        """
            + body
            + "}}");
  }

  /** Compiles a source file into {@code classes}. */
  Sandbox withClass(String name, String source) {
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages);
    String[] arguments = {
      "-encoding",
      "UTF-8",
      "-cp",
      path(CODA_JAR, MPJ_HOME.resolve("lib/mpj.jar"), file("classes")),
      "-d",
      file("classes").toString(),
      write(name + ".java", source).toString()
    };
    int status = ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, arguments);
    assertThat(status).as(messages.toString()).isZero();
    return this;
  }

  Path file(String relative) {
    return directory.resolve(relative);
  }

  Path write(String relative, String text) {
    try {
      Files.createDirectories(file(relative).getParent());
      return Files.writeString(file(relative), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Any command, here, with the ranks' JDK, and in a private network where that is possible. */
  Command command(Object... words) {
    List<Object> all = new ArrayList<>(CAN_ISOLATE ? List.of(ISOLATED) : List.of());
    all.addAll(List.of(words));
    return Command.of(all.toArray())
        .in(directory)
        .env("MPJ_HOME", MPJ_HOME)
        .env("JAVA_HOME", RANK_JDK)
        .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1")
        .env("PATH", path(RANK_JDK.resolve("bin"), System.getenv("PATH")));
  }

  Command coda(Object... words) {
    return command(CODA, List.of(words));
  }

  /** {@code coda run} on {@code classes} and the examples, into {@code out}. */
  Command run(String device, int ranks, Object... words) {
    return command(
        CODA,
        List.of("run", "--no-agent", "-np", ranks, "--device", device, "-o", "out"),
        List.of(COMPILERS, "-cp", path("classes", EXAMPLES)),
        List.of(words));
  }

  /** {@code coda run} under the agent. */
  Command runWithAgent(String device, int ranks, Object... words) {
    return command(
        CODA,
        List.of("run", "-np", ranks, "--device", device, "-o", "out"),
        List.of(COMPILERS, "-cp", path("classes", EXAMPLES)),
        List.of(words));
  }

  /** A job under MPJ's own launcher. Beyond multicore it has the daemon, and two hosts. */
  Command mpjrun(String device, int ranks, Object... words) {
    return mpjrunOn(path(file("classes"), EXAMPLES, CODA_JAR), device, ranks, words);
  }

  /** MPJ's launcher with nothing of Coda on the class path, as a user of the agent has it. */
  Command mpjrunWithoutCoda(String device, int ranks, Object... words) {
    return mpjrunOn(path(file("classes"), EXAMPLES), device, ranks, words);
  }

  Command mpjrunOn(String classPath, String device, int ranks, Object... words) {
    boolean cluster = !device.equals("multicore");
    if (cluster) {
      Prerequisites.require(CAN_ISOLATE, "MPJ's daemon is only started under unshare --net");
      write("machines", "127.0.0.1\n127.0.0.2\n");
    }
    return command(
        cluster ? List.of("--daemon") : List.of(),
        List.of(RANK_JDK.resolve("bin/java"), "-jar", MPJ_HOME.resolve("lib/starter.jar")),
        List.of("-np", ranks, "-dev", device),
        cluster ? List.of("-machinesfile", "machines") : List.of(),
        "-Dcoda.experiment_directory=" + file("out"),
        List.of("-cp", classPath),
        List.of(words));
  }

  /** The ranks' {@code java} by itself. A profile goes to {@code out}. */
  Command java(Object... words) {
    List<Object> all = new ArrayList<>(List.of(RANK_JDK.resolve("bin/java"), COMPILERS));
    all.addAll(List.of(words));
    return command(all.toArray()).env("CODA_EXPERIMENT_DIRECTORY", "out");
  }

  /** The profile in {@code out}. */
  Profile profile() {
    return new Profile(file("out/profile.cubex"));
  }

  static String path(Object... entries) {
    return String.join(
        File.pathSeparator, List.of(entries).stream().map(Object::toString).toList());
  }
}
