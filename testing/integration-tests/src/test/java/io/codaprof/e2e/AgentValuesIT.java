package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.CubeCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The agent books waiting as waiting, and none of its own work as the program's. One run serves
 * all.
 */
@Tag("every-jdk")
class AgentValuesIT {
  private static final String PROGRAM =
      """
      import java.util.concurrent.*;

      public class Main {
        static volatile Object kept;
        static long sum;

        static void timesOutAtLast() throws Exception {
          Future<Integer> done = CompletableFuture.completedFuture(1);
          for (int i = 0; i <= 200_000; i++) {
            Future<Integer> future = i < 200_000 ? done : new CompletableFuture<>();
            try { future.get(300, TimeUnit.MILLISECONDS); } catch (TimeoutException e) { sum++; }
          }
        }

        static void down(int depth) throws Exception {
          if (depth > 0) down(depth - 1); else { Thread.sleep(100); mpi.MPI.COMM_WORLD.Barrier(); }
        }

        static void store(java.util.Date date) { for (int i = 0; i < 2; i++) sum += i; }
        static void store(java.sql.Date date) { for (int i = 0; i < 2; i++) sum += i; }
        static void store(String text) { for (int i = 0; i < 2; i++) sum += i; }

        static void left(int depth) { for (int i = 0; i < 2 && depth > 0; i++) if (i == 0) left(depth - 1); else right(depth - 1); }
        static void right(int depth) { for (int i = 0; i < 2 && depth > 0; i++) if (i == 0) left(depth - 1); else right(depth - 1); }
        static void buffers() { for (int i = 0; i < 100; i++) kept = new byte[1008]; }

        /** Asked for the probes while a class of its own is rewritten, it makes that slow. */
        static class SlowLoader extends ClassLoader {
          SlowLoader() { super(Main.class.getClassLoader()); }
          Class<?> define(byte[] code) { return defineClass("Main$Plugin", code, 0, code.length); }
          @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (name.endsWith(".Waits")) for (long end = System.nanoTime() + 300_000_000; System.nanoTime() < end; ) {}
            return super.loadClass(name);
          }
        }
        static class Plugin {}
        static void loads(byte[] code) { for (int i = 0; i < 1; i++) new SlowLoader().define(code); }

        public static void main(String[] args) throws Exception {
          mpi.MPI.Init(args);
          timesOutAtLast();
          down(150);
          store(new java.util.Date()); store(new java.sql.Date(0)); store("");
          left(10);
          buffers();
          byte[] code = Main.class.getResourceAsStream("Main$Plugin.class").readAllBytes();
          long start = System.nanoTime();
          loads(code);
          java.nio.file.Files.writeString(java.nio.file.Path.of("loading"), "" + (System.nanoTime() - start) / 1e9);
          mpi.MPI.Finalize();
        }
      }
      """;

  private static Sandbox sandbox;
  private static Profile profile;

  @BeforeAll
  static void run(@TempDir Path directory) throws IOException {
    sandbox = new Sandbox(directory.toRealPath()).withClass("Main", PROGRAM);
    Sandbox.succeed(
        sandbox.runWithAgent("multicore", 1, "Main").env("CODA_METRICS", "jvm:::allocated_bytes"));
    profile = sandbox.profile();
  }

  @Test
  void aLongWaitThatThrowsCountsAtASiteThatHasProvedQuick() {
    assertThat(profile.seconds("Main.main > Main.timesOutAtLast > Future.get")).isGreaterThan(0.2);
  }

  @Test
  void waitingAndMpiKeepTheirNamesBelowTheDepthLimit() {
    String sink = "Main.main" + " > Main.down".repeat(99) + " > COLLAPSE";
    assertThat(profile.seconds(sink + " > Thread.sleep")).isGreaterThan(0.099);
    assertThat(profile.visitsByRank(sink + " > MPI_Barrier")).isEqualTo(Map.of(0, 1L));
  }

  @Test
  void overloadsHavePackagesOnlyWhereThoseTellThemApart() {
    assertThat(profile.regions())
        .contains("Main.store(java.util.Date)", "Main.store(java.sql.Date)", "Main.store(String)");
  }

  @Test
  void theNodesOfTheTreeAreNoAllocationOfTheProgram() {
    List<CubeCheck.Cell> bytes =
        CubeCheck.dump(sandbox.file("out/profile.cubex"), "jvm:::allocated_bytes");
    assertThat(
            bytes.stream()
                .filter(cell -> cell.path().contains("Main.left"))
                .mapToDouble(CubeCheck.Cell::value)
                .sum())
        .isLessThan(10_000);
    assertThat(
            bytes.stream()
                .filter(cell -> cell.path().contains("Main.buffers"))
                .mapToDouble(CubeCheck.Cell::value)
                .sum())
        .isBetween(102_400.0, 110_000.0);
  }

  @Test
  void rewritingAClassIsNoTimeOfItsCaller() throws IOException {
    double byItsOwnClock = Double.parseDouble(Files.readString(sandbox.file("loading")));
    assertThat(profile.seconds("Main.main > Main.loads"))
        .isPositive()
        .isLessThan(byItsOwnClock - 0.29);
  }
}
