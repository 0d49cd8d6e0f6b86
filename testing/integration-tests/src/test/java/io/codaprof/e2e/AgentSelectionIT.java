package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which methods the agent measures, and which it stops measuring. */
class AgentSelectionIT extends EndToEnd {
  private static final int HOT_CALLS = 3_000_000;

  private void compileApplicationAndLibrary() {
    sandbox.withClass(
        "Sorter",
        """
        package org.apache.sorting;
        public class Sorter {
          public static int sort(int n) { int s = 0; while (n > 0) s += n--; return s; }
          public static void main(String[] args) throws Exception {
            mpi.MPI.Init(args);
            sort(3);
            mpi.MPI.Finalize();
          }
        }
        """);
    sandbox.withClass(
        "Main",
        """
        package app;
        import java.lang.reflect.Proxy;
        public class Main {
          double x = 3;
          double getX() { return x; }
          double norm() { return Math.sqrt(getX() * getX()); }
          static int loop(int n) { int s = 0; while (n > 0) s += n--; return s; }
          static int delegate() { return loop(3); }
          static class ProxyServer { static void serve() { loop(1); } }
          static class Point {
            double x;
            final double square() { return x * x; }
            double mayBeOverridden() { return x; }
            final synchronized double mayWait() { return x; }
          }
          static double callsFinal() { return new Point().square(); }
          static double callsVirtual(Point point) { return point.mayBeOverridden(); }
          static double callsSynchronized(Point point) { return point.mayWait(); }
          public interface Service { void serve(); }
          public static void main(String[] args) throws Exception {
            mpi.MPI.Init(args);
            new Main().norm();
            delegate();
            callsFinal();
            callsVirtual(new Point());
            callsSynchronized(new Point());
            ProxyServer.serve();
            org.apache.sorting.Sorter.sort(3);
            ((Service) Proxy.newProxyInstance(Main.class.getClassLoader(),
                new Class<?>[] {Service.class}, (proxy, method, arguments) -> loop(2))).serve();
            var loop = Main.class.getDeclaredMethod("loop", int.class);
            for (int i = 0; i < 50; i++) loop.invoke(null, 1);
            mpi.MPI.Finalize();
          }
        }
        """);
  }

  private List<String> methods() {
    return sandbox.profile().select("//region[paradigm='compiler']/name");
  }

  @Test
  void librariesGeneratedClassesAndTrivialMethodsAreSkippedWithAReason() {
    compileApplicationAndLibrary();

    Command run = sandbox.runWithAgent("multicore", 2, "app.Main");
    String patterns = "app.Main.norm,org.apache.sorting.*,mpi.Comm";
    List<String> lines = succeed(run.env("CODA_EXPLAIN", patterns)).err().lines().toList();

    assertThat(methods())
        .containsExactlyInAnyOrder(
            "app.Main.main",
            "app.Main.delegate",
            "app.Main.callsVirtual",
            "app.Main.callsSynchronized",
            "app.Main.loop",
            "app.Main.lambda$main$0",
            "app.Main$ProxyServer.serve");
    assertThat(lines)
        .filteredOn(line -> line.contains("app.Main.norm:"))
        .singleElement()
        .asString()
        .contains("trivial");
    assertThat(lines).anyMatch(line -> line.matches(".*org\\.apache\\.sorting\\.Sorter.*librar.*"));
    assertThat(lines).anyMatch(line -> line.matches(".*mpi\\.Comm: skipped: .*MPJ.*"));
    assertThat(lines).noneMatch(line -> line.contains("app.Main.delegate:"));
  }

  @Test
  void aRuleBringsBackALibraryAndAnExactNameATrivialMethod() {
    compileApplicationAndLibrary();

    succeed(
        sandbox
            .runWithAgent("multicore", 1, "app.Main")
            .env("CODA_INCLUDE", "app.*,org.apache.sorting.*,app.Main.norm")
            .env("CODA_EXCLUDE", "*.delegate"));

    assertThat(methods())
        .contains("org.apache.sorting.Sorter.sort", "app.Main.norm", "app.Main.loop")
        .doesNotContain("app.Main.getX", "app.Main.delegate");
  }

  @Test
  void aFilterFileBringsBackTrivialMethods() {
    compileApplicationAndLibrary();
    sandbox.write(
        "filter",
        "SCOREP_REGION_NAMES_BEGIN EXCLUDE * INCLUDE app.Main.get* SCOREP_REGION_NAMES_END\n");

    succeed(sandbox.runWithAgent("multicore", 1, "app.Main").env("CODA_FILTERING_FILE", "filter"));

    assertThat(methods()).containsExactly("app.Main.getX");
    assertThat(sandbox.profile().visitsByRank("app.Main.getX")).isEqualTo(Map.of(0, 2L));
  }

  @Test
  void theLibraryThatHoldsTheMainClassIsTheApplication() {
    compileApplicationAndLibrary();

    succeed(sandbox.runWithAgent("multicore", 1, "org.apache.sorting.Sorter"));

    assertThat(methods())
        .containsExactlyInAnyOrder(
            "org.apache.sorting.Sorter.main", "org.apache.sorting.Sorter.sort");
  }

  private Command hotProgram() {
    sandbox.withClass(
        "Main",
        """
        public class Main {
          static int hot(int n) { int s = 0; while (n > 0) s += n--; return s; }
          static int rare(int n) { int s = 0; while (n > 0) s += n--; return s; }
          static int leaf(int n) { int s = 0; while (n > 0) s += n--; return s; }
          static int caller(int n) { return leaf(n); }
          static void poll() throws Exception { mpi.MPI.COMM_WORLD.Iprobe(0, 7); }
          static long drive(int calls) {
            long sum = 0;
            for (int i = 0; i < calls; i++) sum += hot(2);
            return sum;
          }
          public static void main(String[] args) throws Exception {
            long sum = drive(Integer.parseInt(mpi.MPI.Init(args)[0]));
            for (int i = 0; i < 1000; i++) sum += rare(2);
            sum += caller(0);
            Thread.sleep(600);
            for (int i = 1; i < 500_000; i++) sum += caller(0);
            for (int i = 0; i < 50_000; i++) poll();
            if (mpi.MPI.COMM_WORLD.Rank() == 0) System.out.print(sum);
            mpi.MPI.Finalize();
          }
        }
        """);
    return sandbox.runWithAgent("multicore", 2, "Main", HOT_CALLS);
  }

  @Test
  void aHotTinyMethodIsThrottledAndMarked() {
    Command.Result result = succeed(hotProgram());

    Profile profile = sandbox.profile();
    assertThat(result.out()).isEqualTo(Long.toString(3L * (HOT_CALLS + 1000)));
    assertThat(profile.visitsByRank("Main.main > Main.drive > Main.hot").values())
        .isNotEmpty()
        .allMatch(visits -> visits < HOT_CALLS);
    assertThat(profile.regionAttributes("Main.hot"))
        .containsEntry("Coda::throttled", "true")
        .containsEntry("Coda::visits_exact", "false");
    assertThat(result.err().lines()).anyMatch(line -> line.matches("(?i).*throttled.*"));
    assertThat(result.err()).contains("Main.hot").doesNotContain("warning");
    // It is no longer young at its verdict, so its probes only idle.
    assertThat(profile.visitsByRank("Main.main > Main.caller").values())
        .hasSize(2)
        .allMatch(visits -> visits < 500_000);
    assertThat(profile.regionAttributes("Main.caller"))
        .containsEntry("Coda::visits_exact", "false");

    assertThat(profile.visitsByRank("Main.main > Main.rare")).isEqualTo(Map.of(0, 1000L, 1, 1000L));
    assertThat(profile.regionAttributes("Main.rare")).doesNotContainKey("Coda::throttled");
    // It is tiny too, but tells where the MPI calls come from.
    assertThat(profile.visitsByRank("Main.main > Main.poll > MPI_Iprobe"))
        .isEqualTo(Map.of(0, 50_000L, 1, 50_000L));
  }

  @Test
  void withoutThrottlingEveryVisitCounts() {
    Command.Result result = succeed(hotProgram().env("CODA_THROTTLE", "off"));

    Profile profile = sandbox.profile();
    assertThat(profile.visitsByRank("Main.main > Main.drive > Main.hot"))
        .isEqualTo(Map.of(0, (long) HOT_CALLS, 1, (long) HOT_CALLS));
    assertThat(profile.regionAttributes("Main.hot")).doesNotContainKey("Coda::throttled");
    assertThat(result.err()).doesNotContainIgnoringCase("throttled");
  }
}
