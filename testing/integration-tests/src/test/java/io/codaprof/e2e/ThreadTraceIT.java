package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.walk.MessageReceive;
import io.codaprof.internal.trace.walk.TraceVisitor;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A trace has every thread, with the profile's times and with what ties the threads together. */
@Tag("every-jdk")
class ThreadTraceIT extends EndToEnd {
  private static final String THREADS =
      """
      import java.util.concurrent.*;
      public class Threads {
        static final Object LOCK = new Object();
        static volatile long sink;
        static void deep(int levels) throws Exception {
          if (levels == 0) Thread.sleep(1); else deep(levels - 1);
        }
        static void hotLock() {
          for (int i = 0; i < 2_000_000; i++) synchronized (LOCK) { sink++; }
        }
        public static void run(int shortThreads) throws Exception {
          ExecutorService pool = Executors.newFixedThreadPool(2);
          CountDownLatch latch = new CountDownLatch(1);
          Future<?> task = pool.submit(() -> { deep(2); latch.countDown(); return null; });
          latch.await(1, TimeUnit.MINUTES);
          task.get();
          pool.shutdown();
          pool.awaitTermination(1, TimeUnit.MINUTES);
          for (int i = 0; i < shortThreads; i++) {
            Thread thread = new Thread(() -> { for (int k = 0; k < 3; k++) Math.random(); });
            thread.start();
            thread.join();
          }
          System.gc();
          deep(20);
          hotLock();
        }
      }
      """;

  /** What a walk has seen. */
  private static final class Seen implements TraceVisitor {
    final TraceWalk walk;
    final Map<String, Double> seconds = new TreeMap<>();
    final Map<ThreadLink, Set<String>> links = new EnumMap<>(ThreadLink.class);
    final List<String> pauses = new ArrayList<>();
    final List<String> messages = new ArrayList<>();

    Seen(Sandbox sandbox) throws IOException {
      walk = TraceWalk.of(new Logs(sandbox).trace());
      walk.run(this);
    }

    @Override
    public void enter(TracedThread thread, int path, long time) {
      leave(thread, path, time);
    }

    @Override
    public void leave(TracedThread thread, int path, long time) {
      for (int open = thread.path(); open > 0; open = walk.paths().parent(open)) {
        String name = thread.rank() + " " + Logs.nameOf(walk.paths(), open);
        seconds.merge(name, (time - thread.time()) / 1e9, Double::sum);
      }
    }

    @Override
    public void link(TracedThread thread, ThreadLink link, long id, long time) {
      links.computeIfAbsent(link, each -> new HashSet<>()).add(thread.rank() + " " + id);
    }

    @Override
    public void pause(int rank, long start, long end, String cause) {
      pauses.add(cause);
    }

    @Override
    public void receiveEnd(TracedThread thread, MessageReceive receive, long time) {
      messages.add(receive.send().thread().name() + " to " + thread.name());
    }
  }

  @Test
  void allThreadsOfAJobHaveTheTimesOfTheProfile() throws IOException {
    sandbox
        .withClass("Threads", THREADS)
        .withMain(
            """
            Threads.run(1);
            MPI.Init(args);
            int rank = MPI.COMM_WORLD.Rank();
            Thread talker = new Thread(() -> {
              if (rank == 0) MPI.COMM_WORLD.Send(new int[1], 0, 1, MPI.INT, 1, 0);
              else MPI.COMM_WORLD.Recv(new int[1], 0, 1, MPI.INT, 0, 0);
            }, "talker " + rank);
            talker.start();
            talker.join();
            MPI.Finalize();
            """);
    Command.Result result =
        Sandbox.succeed(
            sandbox
                .runWithAgent("multicore", 2, "--trace", "Main")
                .env("CODA_SAMPLING", "off")
                .env("CODA_CARRY_TASKS", "on")
                .env("CODA_MAX_CALLPATH_DEPTH", "12"));
    assertThat(result.err()).containsOnlyOnce("to flushing");
    Seen seen = new Seen(sandbox);
    assertThat(timesOfProfile(seen).toString()).contains("ASYNC", "COLLAPSE", "MPI_Init");
    assertThat(seen.messages).containsExactly("talker 0 to talker 1");
    assertTied(seen, 2, 4);
  }

  @Test
  void aProgramWithoutMpiAndWithThousandsOfThreadsIsTracedInLittleMemory() throws IOException {
    sandbox.withClass("Threads", THREADS).withMain("Threads.run(2000);");
    String settings = "=trace=on,sampling=off,total_memory=1M,experiment_directory=out";
    assertThat(
            Sandbox.succeed(
                    sandbox.java(
                        Sandbox.NATIVE_ACCESS, Sandbox.AGENT + settings, "-cp", "classes", "Main"))
                .err())
        .doesNotContain("warning");
    Seen seen = new Seen(sandbox);
    assertThat(seen.walk.end(0)).isEqualTo(LogEnd.FINALIZED);
    assertThat(seen.walk.threads()).hasSize(2002);
    assertThat(timesOfProfile(seen)).anyMatch(path -> path.contains("synchronized"));
    assertThat(seen.pauses).isNotEmpty();
    assertTied(seen, 1, 2000);
  }

  private static void assertTied(Seen seen, int tasks, int threads) {
    Map<ThreadLink, Set<String>> links = seen.links;
    assertThat(links.get(ThreadLink.HAND_OVER))
        .hasSize(tasks)
        .isEqualTo(links.get(ThreadLink.TASK_BEGIN))
        .isEqualTo(links.get(ThreadLink.TASK_END));
    assertThat(links.get(ThreadLink.THREAD_START))
        .hasSize(threads)
        .isEqualTo(links.get(ThreadLink.THREAD_JOIN))
        .isSubsetOf(links.get(ThreadLink.THREAD_BEGIN))
        .isSubsetOf(links.get(ThreadLink.THREAD_END));
    // The latch and the future.
    assertThat(links.get(ThreadLink.ARRIVE))
        .hasSize(2 * tasks)
        .isEqualTo(links.get(ThreadLink.DEPART));
  }

  /** Checks each call path's inclusive time, and returns the paths. */
  private Set<String> timesOfProfile(Seen seen) {
    Map<String, Double> profiled = new TreeMap<>();
    for (Cell cell : CubeCheck.dump(sandbox.file("out/profile.cubex"), "time")) {
      if (!cell.belowRoot().isEmpty() && !cell.belowRoot().equals("THREADS")) {
        profiled.merge(cell.rank() + " " + cell.belowRoot(), cell.value(), Double::sum);
      }
    }
    profiled.forEach(
        (path, seconds) ->
            assertThat(seen.seconds.getOrDefault(path, 0.0))
                .as(path)
                .isCloseTo(seconds, within(1e-7)));
    return profiled.keySet();
  }
}
