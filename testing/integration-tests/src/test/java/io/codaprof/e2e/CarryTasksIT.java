package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The agent carries tasks through unchanged executors. The cases share one run of two ranks. */
@Tag("every-jdk")
class CarryTasksIT {
  private static final String PROGRAM =
      """
      import static java.util.concurrent.TimeUnit.*;
      import io.codaprof.*;
      import java.util.*;
      import java.util.concurrent.*;

      public class Main {
        static final Entity CASE = Coda.entity("case");
        static final Region WORK = Coda.region("work"), SPLIT = Coda.region("split");
        static final Runnable SHARED = Main::work;
        static void work() { WORK.enter().close(); }
        interface Body { void run() throws Exception; }
        static void in(String name, Body body) throws Exception {
          try (var scope = CASE.with("is", name).enter()) { body.run(); }
        }
        static void see(String what, Object value) {
          if (mpi.MPI.COMM_WORLD.Rank() == 0) System.out.println("saw " + what + " " + value);
        }
        static void end(ExecutorService pool) throws Exception {
          pool.shutdown();
          pool.awaitTermination(1, DAYS);
        }
        static ThreadPoolExecutor single(BlockingQueue<Runnable> queue, RejectedExecutionHandler full) {
          return new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, full);
        }
        /** Occupies the only worker until the result is released. */
        static Semaphore block(Executor pool) {
          Semaphore gate = new Semaphore(0);
          pool.execute(gate::acquireUninterruptibly);
          return gate;
        }
        record Ranked(int rank, List<Integer> order) implements Runnable, Comparable<Ranked> {
          public void run() { work(); order.add(rank); }
          public int compareTo(Ranked other) { return rank - other.rank; }
        }
        static class Split extends RecursiveAction {
          final int depth;
          Split(int depth) { this.depth = depth; }
          protected void compute() {
            try (var scope = SPLIT.enter()) {
              if (depth == 0) work(); else invokeAll(new Split(depth - 1), new Split(depth - 1));
            }
          }
        }

        static void pools() throws Exception {
          ExecutorService pool = Executors.newFixedThreadPool(2);
          in("execute", () -> pool.execute(() -> work()));
          in("submit", () -> pool.submit(SHARED).get());
          in("invokeAll", () -> pool.invokeAll(Collections.nCopies(3, Executors.callable(SHARED))));
          in("wrapped", () -> {
            pool.execute(Coda.carry(SHARED));
            Coda.carrying(pool).submit(SHARED).get();
          });
          CompletableFuture<Void> source = new CompletableFuture<>();
          List<Future<?>> stages = new ArrayList<>();
          in("supplyAsync", () -> stages.add(CompletableFuture.supplyAsync(() -> { work(); return 1; })));
          in("stage", () -> stages.add(source.thenRunAsync(SHARED)));
          in("stageOnPool", () -> stages.add(source.thenRunAsync(SHARED, pool)));
          in("completer", () -> source.complete(null));
          for (Future<?> stage : stages) stage.get();
          end(pool);

          ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
          in("schedule", () -> timer.schedule(SHARED, 1, MILLISECONDS).get());
          int[] runs = {0};
          Runnable thrice = () -> { work(); if (++runs[0] == 3) throw new IllegalStateException(); };
          try { in("periodic", () -> timer.scheduleAtFixedRate(thrice, 0, 1, MILLISECONDS).get()); }
          catch (ExecutionException e) { see("periodic", Arrays.toString(e.getCause().getStackTrace())); }

          ForkJoinPool forkJoin = new ForkJoinPool(2);
          ScheduledExecutorService newest = forkJoin instanceof ScheduledExecutorService it ? it : timer;
          runs[0] = 0;
          try { in("periodicOnNewest", () -> newest.scheduleWithFixedDelay(thrice, 0, 1, MILLISECONDS).get()); }
          catch (ExecutionException expected) {}
          end(timer);
          in("forkJoin", () -> forkJoin.submit(SHARED).get());
          in("recursive", () -> forkJoin.invoke(new Split(10)));
          end(forkJoin);
          in("common", () -> ForkJoinPool.commonPool().submit(SHARED).get());
          in("stream", () -> java.util.stream.IntStream.range(0, 100).parallel().forEach(i -> work()));
          in("process", () -> new ProcessBuilder("true").start().waitFor());

          ExecutorService perTask = Runtime.version().feature() < 21
              ? Executors.newCachedThreadPool()
              : (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
          in("perTask", () -> { perTask.execute(SHARED); perTask.submit(SHARED).get(); });
          end(perTask);
        }

        static void identity() throws Exception {
          ThreadPoolExecutor pool = single(new ArrayBlockingQueue<>(3), (task, p) -> see("rejected", task == SHARED));
          Semaphore gate = block(pool);
          in("removed", () -> { pool.execute(SHARED); see("removed", pool.remove(SHARED)); });
          in("first", () -> pool.execute(SHARED));
          in("second", () -> { pool.execute(SHARED); pool.execute(SHARED); });
          in("rejected", () -> pool.execute(SHARED));
          pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
          in("callerRuns", () -> pool.execute(SHARED));
          pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
          in("displacing", () -> pool.execute(SHARED));
          gate.release();
          end(pool);

          ThreadPoolExecutor stopped = single(new LinkedBlockingQueue<>(), (task, p) -> {});
          Semaphore held = block(stopped);
          in("stopped", () -> stopped.execute(SHARED));
          see("shutdownNow", stopped.shutdownNow().get(0) == SHARED);
          held.release();

          List<Integer> order = new Vector<>();
          Runnable failing = () -> { work(); throw new IllegalStateException("its own"); };
          ThreadFactory quiet = task -> {
            Thread thread = new Thread(task);
            thread.setUncaughtExceptionHandler((t, e) -> {});
            return thread;
          };
          List<String> after = new Vector<>();
          ThreadPoolExecutor watched = new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), quiet) {
            protected void afterExecute(Runnable task, Throwable thrown) {
              work();
              after.add((task == failing) + " " + thrown.getMessage());
            }
          };
          in("failing", () -> watched.execute(failing));
          end(watched);
          see("afterExecute", after);

          ThreadPoolExecutor ranked = single(new PriorityBlockingQueue<>(), (task, p) -> {});
          gate = block(ranked);
          in("priority", () -> { for (int rank : new int[] {3, 1, 2}) ranked.execute(new Ranked(rank, order)); });
          gate.release();
          end(ranked);
          see("order", order);
        }

        public static void main(String[] args) throws Exception {
          mpi.MPI.Init(args);
          pools();
          identity();
          mpi.MPI.Finalize();
        }
      }
      """;

  private static Sandbox sandbox;
  private static Command.Result carried;
  private static Profile profile;

  @BeforeAll
  static void runTheProgram(@TempDir Path directory) throws IOException {
    sandbox = new Sandbox(directory.toRealPath()).withClass("Main", PROGRAM);
    carried = run(sandbox, "-Dcoda.carry_tasks=on");
    // Moved, since a later run writes to the same place.
    profile = new Profile(Files.move(sandbox.file("out/profile.cubex"), sandbox.file("on.cubex")));
  }

  /** The common pool of one thread is the harder case: JDK 17 then gives each stage a thread. */
  private static Command.Result run(Sandbox where, String flag) {
    String common = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=1";
    return succeed(
        where.runWithAgent(
            "multicore", 2, Sandbox.VERIFY_ALL, flag, common, "-Dcoda.exclude=Main*", "Main"));
  }

  private static Map<String, Long> below(String name) {
    return profile.visitsBelow("case[is=" + name + "]", "");
  }

  private static List<String> seen(Command.Result result) {
    return result.out().lines().filter(line -> line.startsWith("saw ")).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "execute, 1", "submit, 1", "invokeAll, 3", "wrapped, 2", "supplyAsync, 1", "stage, 1",
    "stageOnPool, 1", "schedule, 1", "periodic, 3", "forkJoin, 1", "common, 1", "perTask, 2",
    "periodicOnNewest, 3", "second, 2", "displacing, 1", "failing, 1", "priority, 3"
  })
  void aTaskIsChargedOnceToItsSubmitterOnItsRank(String name, long tasks) {
    assertThat(below(name)).isEqualTo(Map.of("ASYNC", 2 * tasks, "ASYNC > work", 2 * tasks));
    assertThat(profile.visitsByRank("case[is=" + name + "] > ASYNC"))
        .isEqualTo(Map.of(0, tasks, 1, tasks));
  }

  @ParameterizedTest
  @CsvSource({"removed", "first", "rejected", "stopped", "completer", "process"})
  void whatRanNoTaskIsChargedNone(String name) {
    assertThat(profile.visitsByRank("case[is=" + name + "]")).isEqualTo(Map.of(0, 1L, 1, 1L));
    assertThat(below(name)).isEmpty();
  }

  @Test
  void aTaskThatItsCallerRunsIsAPlainCall() {
    assertThat(below("callerRuns")).isEqualTo(Map.of("work", 2L));
  }

  @Test
  void afterExecuteStaysWithTheWorker() {
    assertThat(profile.visitsBelow("THREADS", "")).isEqualTo(Map.of("work", 2L));
  }

  @ParameterizedTest
  @CsvSource({"recursive, 2048", "stream, 200"})
  void forkedTasksStayBelowTheirRootOnFewPaths(String name, long leaves) {
    Map<String, Long> paths = below(name);
    assertThat(paths).hasSizeLessThan(100);
    paths.keySet().removeIf(path -> !path.endsWith("work"));
    assertThat(paths.values().stream().mapToLong(Long::longValue).sum()).isEqualTo(leaves);
  }

  @Test
  void theProgramSeesWhatItSeesWithoutTheSetting() {
    Command.Result plain = run(sandbox, "-Dcoda.summary=off");

    assertThat(carried.all()).doesNotContain("warning");
    assertThat(seen(carried))
        .contains(
            "saw removed true",
            "saw rejected true",
            "saw shutdownNow true",
            "saw afterExecute [true its own]",
            "saw order [1, 2, 3]")
        .isEqualTo(seen(plain));
    assertThat(sandbox.profile().visitsOfRegion("ASYNC")).isEqualTo(Map.of(0, 2L, 1, 2L));
  }

  @Test
  void aProgramThatKnowsNothingOfCodaIsCarriedByItsMethods(@TempDir Path directory)
      throws IOException {
    Sandbox plain = new Sandbox(directory.toRealPath());
    plain.withClass(
        "Main",
        """
        import java.util.concurrent.*;
        public class Main {
          static final ExecutorService POOL = Executors.newFixedThreadPool(2);
          static volatile int sink;
          static void work() { for (int i = 0; i < 3; i++) sink = i; }
          static void submit(int tasks) { for (int i = 0; i < tasks; i++) POOL.execute(Main::work); }
          public static void main(String[] args) throws Exception {
            mpi.MPI.Init(args);
            submit(5 + mpi.MPI.COMM_WORLD.Rank());
            POOL.shutdown();
            POOL.awaitTermination(1, TimeUnit.DAYS);
            mpi.MPI.Finalize();
          }
        }
        """);

    // On JDK 25, parsing either of these numbers loads classes that the agent must see first.
    Command run =
        plain
            .runWithAgent("multicore", 2, Sandbox.VERIFY_ALL, "Main")
            .env("CODA_CARRY_TASKS", "on")
            .env("CODA_METRICS", "jvm:::cpu_time@1000")
            .env("CODA_CLUSTER_TOLERANCE", "5%");
    assertThat(succeed(run).all()).doesNotContain("has no effect on");

    assertThat(plain.profile().visitsByRank("Main.main > Main.submit > ASYNC > Main.work"))
        .isEqualTo(Map.of(0, 5L, 1, 6L));
  }
}
