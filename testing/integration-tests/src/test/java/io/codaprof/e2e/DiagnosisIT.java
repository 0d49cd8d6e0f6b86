package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The report names causes that a program plants. Each phase runs for a set time, so that it stands
 * out however busy the machine is.
 */
class DiagnosisIT {
  private static final String PROGRAM =
      """
      import java.io.*;
      import java.lang.management.*;
      import java.util.*;
      import java.util.stream.*;
      import mpi.MPI;

      public class Causes {
        static double sink;

        static long cpuMillis() { return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000; }
        static long millis() { return System.nanoTime() / 1_000_000; }

        static double solve(int n) { double s = 0; for (int i = 0; i < n; i++) s += Math.sqrt(i + s); return s; }
        static void late() {
          for (int i = 0; i < 400_000; i++) sink += solve(1);
          for (long end = cpuMillis() + 400; cpuMillis() < end; ) sink += solve(1_000_000);
        }

        static double cell(int j) { double s = 0; for (int i = 0; i < 16; i++) s += Math.sqrt(i + s + j); return s; }
        static void streams() {
          for (long end = cpuMillis() + 200; cpuMillis() < end; ) {
            sink += IntStream.range(0, 1_000_000).parallel().mapToDouble(Causes::cell).sum();
          }
        }

        static synchronized void lookup() { for (int i = 0; i < 500_000; i++) sink += Math.sqrt(i + sink); }
        static void query() { for (long end = millis() + 1000; millis() < end; ) lookup(); }
        static void lock() throws InterruptedException {
          Thread[] threads = new Thread[4];
          for (int i = 0; i < 4; i++) (threads[i] = new Thread(Causes::query)).start();
          for (Thread thread : threads) thread.join();
        }

        static void churn() {
          Object[] live = new Object[400_000];
          List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
          for (long paused = 0, at = 1; paused < 600; ) {
            for (int i = 0; i < 200_000; i++) live[(int) ((at += 7919) % live.length)] = new double[6];
            paused = 0;
            for (GarbageCollectorMXBean collector : collectors) paused += collector.getCollectionTime();
          }
        }

        static void ship(int rank) {
          Object[] message = {new ArrayList<>(IntStream.range(0, 50_000).boxed().toList())};
          for (int i = 0; i < 10; i++) {
            if (rank == 0) MPI.COMM_WORLD.Send(message, 0, 1, MPI.OBJECT, 1, 0);
            else MPI.COMM_WORLD.Recv(message, 0, 1, MPI.OBJECT, 0, 0);
          }
        }

        static void spawn() throws Exception {
          Process child = new ProcessBuilder("sleep", "1").start();
          new BufferedReader(new InputStreamReader(child.getInputStream())).readLine();
          child.waitFor();
        }

        static long huge(long x) { for (int i = 0; i < 500; i++) { STATEMENTS } return x; }
        static void interpret() { for (long end = cpuMillis() + 600; cpuMillis() < end; ) sink += huge(end); }

        public static void main(String[] args) throws Exception {
          MPI.Init(args);
          int rank = MPI.COMM_WORLD.Rank();
          if (rank == 0) { lock(); late(); streams(); interpret(); churn(); } else spawn();
          MPI.COMM_WORLD.Barrier();
          ship(rank);
          MPI.Finalize();
        }
      }
      """;

  private static Sandbox sandbox;

  @BeforeAll
  static void run(@TempDir Path directory) {
    String statements =
        IntStream.range(3, 900)
            .mapToObj(i -> "x = x * " + i + " + (x >>> 7);")
            .collect(Collectors.joining());
    sandbox = new Sandbox(directory).withClass("Causes", PROGRAM.replace("STATEMENTS", statements));
    succeed(
        sandbox.runWithAgent(
            "multicore",
            2,
            "-Xmx96m",
            "-Djava.util.concurrent.ForkJoinPool.common.parallelism=3",
            "Causes"));
  }

  private static List<String> report(Object... options) {
    return succeed(
            sandbox.coda(Stream.concat(Stream.of("report", "out"), Stream.of(options)).toArray()))
        .out()
        .lines()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "query,lock_contention,lookup",
    "churn,gc,churn",
    "ship,serialization,ship",
    "spawn,child_process,spawn",
    "interpret,jit,huge"
  })
  void aPlantedCauseIsAmongTheFirstFindings(String root, String kind, String method) {
    List<String> findings = report("--root", root, "--format=csv");
    assertThat(findings.stream().skip(1).limit(3))
        .anyMatch(row -> row.startsWith(kind + ",") && row.contains("Causes." + method));
    assertThat(findings)
        .noneMatch(row -> row.startsWith("trap,") || row.startsWith("idle_workers,"));
  }

  @ParameterizedTest
  @CsvSource({"late,solve", "streams,cell"})
  void aThrottledMethodCostsMost(String root, String method) {
    assertThat(report("--root", root, "--view=flat", "--top=1"))
        .anyMatch(row -> row.matches(".* Causes." + method + " \\(throttled, .* inferred\\)"));
  }

  @Test
  void theWorkersOfAStreamShowTheirWork() {
    assertThat(report("--root", "THREADS", "--view=flat"))
        .anyMatch(row -> row.matches(".* Causes.cell .*inferred\\)"));
  }

  @Test
  void theFirstScreenHasLinesAndTheJvm() {
    assertThat(String.join("\n", report()))
        .contains("Hot lines, on the CPU: Causes.java:", "collections paused it");
  }
}
