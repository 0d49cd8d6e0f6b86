package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Exporting, reading and listing events. */
@Tag("every-jdk")
class EventsIT extends EndToEnd {
  private static final String LIBRARY =
      """
      import io.codaprof.events.*;
      public class Sched {
        static final Counter STEALS =
            Library.named("Sched").event("steals").description("Stolen tasks").counter();
      }
      """;

  @Test
  void eachRankOfAJvmHasItsOwnEventsAndOverflows() {
    sandbox
        .withClass("Sched", LIBRARY)
        .withMain(
            """
            MPI.Init(args);
            int rank = MPI.COMM_WORLD.Rank();
            String name = Sched.STEALS.name();
            var reading = io.codaprof.events.Events.start(name);
            MPI.COMM_WORLD.Barrier();
            List<Double> calls = new ArrayList<>();
            reading.onOverflow(name, 10, calls::add);
            try (var scope = Coda.region("work").enter()) {
              for (int i = 0; i < 15 + 10 * rank; i++) Sched.STEALS.increment();
            }
            MPI.COMM_WORLD.Barrier();
            reading.stop();
            Sched.STEALS.add(100);
            System.out.println("rank " + rank + ": " + reading.read(name) + " " + calls);
            Coda.finish();
            MPI.Finalize();
            """);
    assertThat(succeed(sandbox.run("multicore", 2, "Main")).out())
        .contains("rank 0: 15 [10.0]", "rank 1: 25 [10.0, 20.0]");
    assertThat(sandbox.profile().visitsBelow("work", "").values()).containsExactly(3L);
  }

  @Test
  void exportingAndReadingStartNoMeasurementAndLoadNoManagement() {
    sandbox
        .withClass("Sched", LIBRARY)
        .withMain(
            """
            var reading = io.codaprof.events.Events.start("sde:::Sched::steals");
            Sched.STEALS.add(3);
            System.out.println("read " + reading.read("sde:::Sched::steals"));
            System.out.println(io.codaprof.events.Events.list());
            """);
    String classPath = Sandbox.path("classes", Sandbox.CODA_JAR);
    Command.Result result = succeed(sandbox.java("-verbose:class", "-cp", classPath, "Main"));
    assertThat(result.out())
        .contains("read 3", "jvm:::cpu_time", "events.JvmEvent ")
        .doesNotContain("java.lang.management", "internal.mpj.MpjRank");
    assertThat(result.err()).doesNotContain("[coda]");
    assertThat(sandbox.file("out")).doesNotExist();
  }

  @Test
  void availListsWhatAClassExports() {
    sandbox.withClass("Sched", LIBRARY);
    assertThat(succeed(sandbox.coda("avail", "-cp", "classes", "Sched")).out())
        .contains("sde:::Sched::steals", "Stolen tasks", "jvm:::cpu_time");
    Command.Result missing = sandbox.coda("avail", "-cp", "classes", "Shed").run();
    assertThat(missing.status()).isEqualTo(1);
    assertThat(missing.err()).contains("Shed is not on the class path").hasLineCount(1);
  }
}
