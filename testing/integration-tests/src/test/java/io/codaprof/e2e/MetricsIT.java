package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events as metrics, from the setting to the file. */
@Tag("every-jdk")
class MetricsIT extends EndToEnd {
  private static final String STEALS = "sde:::Sched::steals";
  private static final String FAILED = "sde:::Sched::failed_steals";
  private static final String LONGEST = "sde:::Sched::longest_queue";
  private static final String CPU = "jvm:::cpu_time";

  private List<Cell> cells = List.of();

  private Profile read() {
    Profile profile = sandbox.profile();
    cells = CubeCheck.dump(sandbox.file("out/profile.cubex"));
    return profile;
  }

  private List<Double> values(String metric, Predicate<String> path) {
    return cells.stream()
        .filter(cell -> cell.metric().equals(metric) && path.test(cell.belowRoot()))
        .map(Cell::value)
        .toList();
  }

  private double sum(String metric, Predicate<String> path) {
    return values(metric, path).stream().mapToDouble(value -> value).sum();
  }

  private static long printed(String output, String label) {
    Matcher number = Pattern.compile(label + " (\\d+)").matcher(output);
    assertThat(number.find()).as(output).isTrue();
    return Long.parseLong(number.group(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "sum", "set", "key", "callpath", "cluster"})
  void theFileHasTheSchedulersOwnCounts(String strategy) {
    Command run =
        sandbox
            .run("multicore", 2, "io.codaprof.examples.stealing.WorkStealing", "--size", 200_000)
            .env("CODA_AGGREGATION", strategy)
            .env("CODA_METRICS", STEALS + "," + FAILED + "@3," + LONGEST);
    String output = succeed(run).all();
    assertThat(output).contains("verified").doesNotContain("warning");

    Profile profile = read();
    long allFailed = 0;
    for (int capacity : new int[] {1, 4, 64}) {
      String scope = "THREADS > queues_of_" + capacity;
      String line = "queues of " + capacity + ":";
      long failed = printed(output, line + " \\d+ steals,");
      allFailed += failed;
      assertThat(sum(STEALS, (scope + " > steal")::equals))
          .isEqualTo((double) printed(output, line));
      assertThat(sum(FAILED, (scope + " > steal")::equals)).isEqualTo((double) failed);
      assertThat(values(LONGEST + ":max", (scope + " > run_task")::equals))
          .allMatch(length -> length <= capacity)
          .anyMatch(length -> length >= 1);
    }
    assertThat(sum(FAILED, path -> true)).isEqualTo((double) allFailed);
    // Each of the two ranks may be up to two short of its next sample.
    String sample = "SAMPLE " + FAILED + "@3";
    assertThat(3 * sum("visits", path -> path.endsWith("steal > " + sample)))
        .isBetween(allFailed - 4.0, (double) allFailed);
    if (allFailed > 4) {
      assertThat(profile.regionAttributes(sample)).containsEntry("Coda::sample_of", FAILED);
    }
    assertThat(profile.select("//metric[uniq_name='" + STEALS + "']/descr"))
        .containsExactly("Tasks taken from another worker");
  }

  @Test
  void ranksMayDifferInTheirEventsAndShareTheJvms() {
    sandbox.withMain(
        """
        MPI.Init(args);
        Region work = Coda.region("work");
        int rank = MPI.COMM_WORLD.Rank();
        var library = io.codaprof.events.Library.named("L");
        java.util.function.LongSupplier collections =
            () -> java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(bean -> bean.getCollectionCount()).sum();
        MPI.COMM_WORLD.Barrier();
        try (var scope = work.enter()) {
          if (rank > 0) {
            library.event("late").unit(rank == 1 ? "sec" : "bytes").counter().add(rank);
          } else {
            // The JVM skips a collection while another thread unpacks a class in native code.
            for (long goal = collections.getAsLong() + 3; collections.getAsLong() < goal; ) {
              System.gc();
            }
          }
          MPI.COMM_WORLD.Barrier();
        }
        Coda.finish();
        if (rank == 0) System.out.println("collections " + collections.getAsLong());
        MPI.Finalize();
        """);
    Command run =
        sandbox
            .mpjrun("multicore", 3, "Main")
            .env("CODA_METRICS", "sde:::L::late,sde:::L::never,jvm:::gc_count");
    String output = run.run().all();

    assertThat(output)
        .containsOnlyOnce("no rank registered")
        .contains("the event 'sde:::L::never'", "jvm:::allocated_bytes");
    Profile profile = read();
    assertThat(sum("sde:::L::late", "work"::equals)).isEqualTo(3);
    assertThat(profile.select("//metric[uniq_name='sde:::L::late']/uom")).containsExactly("mixed");
    assertThat(sum("jvm:::gc_count", path -> true))
        .isBetween(3.0, (double) printed(output, "collections"));
    assertThat(cells.stream().filter(c -> c.metric().equals("jvm:::gc_count") && c.value() > 0))
        .extracting(Cell::rank)
        .satisfies(ranks -> assertThat(ranks.stream().distinct()).hasSize(1));
  }

  @Test
  void withoutTheSettingTheRecorderHasNoSubclassToSlowItDown() throws IOException {
    sandbox.withMain("Coda.region(\"work\").enter().close(); Coda.finish();");
    String classPath = Sandbox.path("classes", Sandbox.CODA_JAR);
    succeed(sandbox.java("-Xlog:class+load:file=loaded", "-cp", classPath, "Main"));

    assertThat(Files.readString(sandbox.file("loaded")))
        .contains("record.Recorder ")
        .doesNotContain("MeteredRecorder");
  }

  @Test
  void cpuTimeIsExactUnderTheAgentAndSurvivesRecovery() {
    sandbox.withMain(
        """
        MPI.Init(args);
        long before = CLOCK.getCurrentThreadCpuTime();
        burn();
        System.out.println("spent " + (CLOCK.getCurrentThreadCpuTime() - before));
        rest();
        System.exit(0);
        }
        static final java.lang.management.ThreadMXBean CLOCK =
            java.lang.management.ManagementFactory.getThreadMXBean();
        static void burn() {
          long end = CLOCK.getCurrentThreadCpuTime() + 200_000_000;
          while (CLOCK.getCurrentThreadCpuTime() < end) Thread.onSpinWait();
        }
        static void rest() throws Exception {
          for (int i = 0; i < 2; i++) Thread.sleep(400);
        """);
    String output =
        sandbox.runWithAgent("multicore", 1, "Main").env("CODA_METRICS", CPU).run().all();
    if (!sandbox.file("out/profile.cubex").toFile().exists()) {
      succeed(sandbox.coda("recover", "out"));
    }

    Profile profile = read();
    assertThat(profile.attribute("Coda::partial")).isEqualTo("true");
    assertThat(profile.select("//metric[uniq_name='" + CPU + "']/uom")).containsExactly("sec");
    assertThat(sum(CPU, path -> path.contains("Main.burn")))
        .isBetween(0.1999, printed(output, "spent") / 1e9);
    assertThat(sum(CPU, path -> path.contains("Main.rest"))).isPositive().isLessThan(0.4);
    assertThat(values(CPU, path -> true)).allMatch(seconds -> seconds >= 0);
  }
}
