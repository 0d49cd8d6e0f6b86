package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The programs in {@code src/test/corpus} print the same and end the same with the agent as
 * without. Those in {@code shared} take turns in one JVM; each in {@code alone} has its own.
 */
@Tag("every-jdk")
class DifferentialIT extends EndToEnd {
  private static final String ALL_ON =
      "throttle=off,carry_tasks=on,trace=on,sampling=1ms,metrics=jvm:::cpu_time@0.01,checkpoint_interval=200ms";

  /** The agent's arguments. Each line costs one run of the shared programs. */
  static final List<String> CONFIGURATIONS =
      List.of(
          "",
          "carry_tasks=on,include=*,aggregation=cluster,compress=on",
          "metrics=jvm:::allocated_bytes,total_memory=64k,max_callpath_depth=5,aggregation=sum",
          ALL_ON);

  private static final Path CORPUS =
      Sandbox.CHECKOUT.resolve("testing/integration-tests/src/test/corpus");

  /** A small heap is soon full, and soon collected. */
  private static final List<String> JVM =
      List.of("-Xmx48m", "-XX:+UseSerialGC", Sandbox.NATIVE_ACCESS);

  private static Path classes;
  private static Path modules;
  private static String sharedPrograms;
  private static Command.Result sharedWithoutAgent;

  @BeforeAll
  static void compileAndRunWithoutAgent(@TempDir Path directory) throws IOException {
    classes = directory.resolve("classes");
    modules = directory.resolve("modules");
    compile(classes, ".", "shared", "alone");
    Files.writeString(
        Files.createDirectory(classes.resolve("META-INF")).resolve("MANIFEST.MF"), "");
    compile(modules.resolve("app"), "modular", "modular/app");
    sharedPrograms = "-Dcorpus.programs=" + String.join(",", programsIn("shared"));
    sharedWithoutAgent = java(new Sandbox(directory), sharedPrograms, "Corpus");
    assertThat(sharedWithoutAgent.all()).doesNotContain("FAILED").endsWith("== end\n");
  }

  @ParameterizedTest
  @FieldSource("CONFIGURATIONS")
  void programsThatShareAJvm(String configuration) {
    assertSame(
        sharedWithoutAgent,
        java(sandbox, Sandbox.VERIFY_ALL, agent(configuration), sharedPrograms, "Corpus"));
    assertThat(sandbox.profile().regions()).contains("Corpus.main", "Steps.work");
  }

  @Test
  void theSameProgramsAsARank() {
    Command.Result without = rank(List.of());
    assertThat(without.all()).doesNotContain("FAILED").contains("== end");

    assertSame(without, rank(List.of(agent(ALL_ON))));
    assertThat(sandbox.profile().regions()).contains("MPI_Barrier", "Steps.work");
  }

  static List<String> programsAlone() throws IOException {
    return programsIn("alone");
  }

  @ParameterizedTest
  @MethodSource("programsAlone")
  void aProgramWithItsOwnJvm(String program) {
    Command.Result without = java(sandbox, program);
    assertThat(without.out()).isNotEmpty();

    assertSame(without, java(sandbox, agent(""), program));
    assertThat(sandbox.profile().regions()).contains(program + ".main");
    assertSame(without, java(sandbox, agent(ALL_ON), program));
  }

  @Test
  void aModule() {
    List<Object> program = List.of("-p", modules, "-m", "app/app.Main");
    Command.Result without = java(sandbox, program);
    assertThat(without.status()).as(without.all()).isZero();

    assertSame(
        without, java(sandbox, agent("carry_tasks=on"), "-p", modules, "-m", "app/app.Main"));
    assertThat(sandbox.profile().regions()).contains("app.Main.main");
  }

  private static void assertSame(Command.Result without, Command.Result with) {
    assertSoftly(
        softly -> {
          softly.assertThat(with.status()).as(with.err()).isEqualTo(without.status());
          softly.assertThat(lines(with.out())).containsExactlyElementsOf(lines(without.out()));
          softly.assertThat(lines(with.err())).containsExactlyElementsOf(lines(without.err()));
        });
  }

  /** What the program printed, without Coda's own messages. */
  private static List<String> lines(String output) {
    return output.lines().filter(line -> !line.startsWith("[coda]")).toList();
  }

  private static String agent(String configuration) {
    return Sandbox.AGENT + "=summary=off" + (configuration.isEmpty() ? "" : "," + configuration);
  }

  private static Command.Result java(Sandbox sandbox, Object... words) {
    List<Object> all = new ArrayList<>(JVM);
    all.addAll(List.of("-cp", classes));
    all.addAll(List.of(words));
    return sandbox.java(all.toArray()).run();
  }

  private Command.Result rank(List<String> agent) {
    List<Object> words = new ArrayList<>(JVM);
    words.addAll(agent);
    words.addAll(List.of(sharedPrograms, "MpiCorpus"));
    return sandbox.mpjrunOn(classes.toString(), "multicore", 1, words.toArray()).run();
  }

  private static List<String> programsIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(CORPUS.resolve(folder))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".java"))
          .map(name -> name.replace(".java", ""))
          .sorted()
          .toList();
    }
  }

  private static void compile(Path target, String... folders) throws IOException {
    List<String> words = new ArrayList<>(List.of("-nowarn", "-d", target.toString()));
    words.addAll(List.of("-cp", Sandbox.MPJ_HOME.resolve("lib/mpj.jar").toString()));
    for (String folder : folders) {
      for (String program : programsIn(folder)) {
        words.add(CORPUS.resolve(folder).resolve(program + ".java").toString());
      }
    }
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, words.toArray(String[]::new))).isZero();
  }
}
