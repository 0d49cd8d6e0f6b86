package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import io.codaprof.internal.testing.InstalledPapi;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PAPI's software events and a native library's events, from the setting to the file. */
@Tag("every-jdk")
class CountersIT extends EndToEnd {
  private static final String FAULTS = "perf::PAGE-FAULTS";
  private static final String CLOCK = "perf::TASK-CLOCK:u=1";

  private List<Cell> cells = List.of();

  private static Command withPapi(Command command, String metrics) {
    return command.env("LD_LIBRARY_PATH", InstalledPapi.libraries()).env("CODA_METRICS", metrics);
  }

  private List<Double> values(String metric, String path) {
    if (cells.isEmpty()) {
      cells = CubeCheck.dump(sandbox.file("out/profile.cubex"));
    }
    return cells.stream()
        .filter(cell -> cell.metric().equals(metric) && cell.belowRoot().equals(path))
        .map(Cell::value)
        .filter(value -> value != 0)
        .toList();
  }

  @Test
  void eachThreadCountsItsOwnAndLeavesNoFileOpen() {
    InstalledPapi.requireCounting();
    sandbox.withMain(
        """
        MPI.Init(args);
        Region touch = Coda.region("touch"), brief = Coda.region("brief");
        // A mapped file, since transparent huge pages would spare anonymous memory its faults.
        Runnable fortyMebibytes = () -> {
          try (var file = java.nio.channels.FileChannel.open(
              Files.createTempFile(Path.of("."), "pages", ""), StandardOpenOption.READ,
              StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            var pages = file.map(java.nio.channels.FileChannel.MapMode.PRIVATE, 0, 40 << 20);
            try (var scope = touch.enter()) {
              for (int at = 0; at < 40 << 20; at += 4096) pages.put(at, (byte) 1);
            }
          } catch (java.io.IOException e) { throw new RuntimeException(e); }
        };
        fortyMebibytes.run();
        Thread worker = new Thread(fortyMebibytes);
        worker.start();
        worker.join();
        for (int i = 0; i < 1000; i++) {
          Thread thread = new Thread(() -> brief.enter().close());
          thread.start();
          thread.join();
        }
        if (Runtime.version().feature() >= 21) {
          Runnable work = () -> brief.enter().close();
          ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class)
              .invoke(null, work)).join();
          System.out.println("ran virtual");
        }
        System.out.println("few files " + (new java.io.File("/proc/self/fd").list().length < 200));
        System.out.println("jna " + System.getProperty("jna.loaded"));
        Coda.finish();
        MPI.Finalize();
        """);
    Command run = sandbox.run("multicore", 2, "Main").env("CODA_AGGREGATION", "sum");
    String output = succeed(withPapi(run, FAULTS + ",jvm:::cpu_time," + CLOCK)).all();
    assertThat(output).contains("few files true", "jna null").doesNotContain("few files false");
    assertThat(output.lines().filter(line -> line.matches("(?i).*warning.*")))
        .hasSize(output.contains("ran virtual") ? 1 : 0)
        .allMatch(line -> line.contains("leave out virtual threads"));
    for (String path : List.of("touch", "THREADS > touch")) {
      assertThat(values(FAULTS, path)).hasSize(2).allMatch(n -> n >= 10_240 && n < 10_500);
      assertThat(values(CLOCK, path)).hasSize(2).allMatch(nanos -> nanos > 1e5);
    }
    assertThat(values(CLOCK, "THREADS > brief")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "perf::PAGE-FALTS | does not know the event 'perf::PAGE-FALTS'",
        "perf::FAULTS,perf::TASK-CLOCK:excl=1 | cannot be counted together with perf::FAULTS"
      })
  void aBadChoiceStopsTheRunWithOneMessage(String metrics, String cause) {
    InstalledPapi.requireCounting();
    sandbox.withMain("System.out.println(\"started\");");
    Command.Result result = withPapi(sandbox.run("niodev", 3, "Main"), metrics).run();
    assertThat(result.status()).isNotZero();
    assertThat(result.all().lines()).singleElement().asString().contains(cause);
    assertThat(sandbox.file("out")).doesNotExist();
  }

  @Test
  void anOrdinaryUserIsRefusedContextSwitches() throws IOException {
    InstalledPapi.requireCounting();
    Prerequisites.require(
        Files.readAllLines(Path.of("/proc/sys/kernel/perf_event_paranoid")).contains("2")
            && Command.of("unshare", "--user", "true").run().status() == 0,
        "an ordinary user is tested in a user namespace, with perf_event_paranoid=2");
    sandbox.withMain("System.out.println(\"started\");");
    Command user =
        sandbox.command(
            List.of("unshare", "--user", Sandbox.RANK_JDK.resolve("bin/java")),
            List.of(Sandbox.NATIVE_ACCESS, Sandbox.AGENT, "-cp", "classes", "Main"));
    Command.Result result = withPapi(user, FAULTS + ",perf::CONTEXT-SWITCHES").run();
    assertThat(result.status()).isNotZero();
    assertThat(result.all())
        .contains("let this user count 'perf::CONTEXT-SWITCHES'", "perf_event_paranoid is 2")
        .doesNotContain("started");
  }

  @Test
  void aLibraryThatLoadsLateHasItsEventsCharged() {
    Prerequisites.require(
        Command.of("sh", "-c", "command -v cc").run().status() == 0, "a C compiler, as cc");
    succeed(
        Command.of(
            List.of("cc", "-shared", "-fPIC", "-o", sandbox.file("solver.so")),
            List.of("-idirafter", InstalledPapi.headers()),
            Sandbox.CHECKOUT.resolve(
                "testing/integration-tests/src/test/resources/counters/solver.c"),
            List.of(InstalledPapi.sde(), "-Wl,-rpath," + InstalledPapi.sde().getParent())));
    sandbox
        .withClass(
            "Solver",
            """
            public class Solver {
              static { System.load(new java.io.File("solver.so").getAbsolutePath()); export(); }
              static native void export();
              static native void solve(int steps);
            }
            """)
        .withMain(
            """
            Coda.region("before").enter().close();
            try (var scope = Coda.region("first").enter()) { Solver.solve(10); }
            try (var scope = Coda.region("second").enter()) { Solver.solve(7); Solver.solve(3); }
            Coda.finish();
            """);
    String prefix = "sde:::Solver::";
    String metrics = "steps,work,depth,twice,calls,sizes:CNT,all_work".replace(",", "," + prefix);
    String path = Sandbox.path("classes", Sandbox.CODA_JAR);
    Command run = sandbox.java(Sandbox.NATIVE_ACCESS, "-cp", path, "Main");
    assertThat(succeed(run.env("CODA_METRICS", prefix + metrics)).all()).doesNotContain("warning");
    for (String region : List.of("first", "second")) {
      assertThat(values(prefix + "steps", region)).containsExactly(10.0);
      assertThat(values(prefix + "work", region)).containsExactly(2.5);
      assertThat(values(prefix + "all_work", region)).containsExactly(2.5);
      assertThat(values(prefix + "twice", region)).containsExactly(20.0);
    }
    assertThat(values(prefix + "calls", "second")).containsExactly(2.0);
    assertThat(values(prefix + "depth:min", "second")).containsExactly(3.0);
    assertThat(values(prefix + "sizes:CNT:max", "second")).containsExactly(3.0);

    assertThat(succeed(sandbox.coda("avail", "-cp", "classes", "Solver")).out())
        .containsPattern("Solver::steps +long, delta, occ\n    Steps of the solver")
        .containsPattern("Solver::depth +long, instant")
        .doesNotContain("sizes:MED");
  }
}
