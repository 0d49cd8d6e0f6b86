package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Waiting and I/O are told from computation. The cases share one run. */
@Tag("every-jdk")
class AgentWaitingIT {
  private static final String PROGRAM =
      """
      import static java.util.concurrent.TimeUnit.MILLISECONDS;

      import java.io.*;
      import java.nio.file.*;
      import java.util.concurrent.*;
      import java.util.concurrent.locks.*;

      public class Main {
        static int sink;
        static void work() { for (int i = 0; i < 3; i++) sink += i; }

        static void waits() throws Exception {
          Object monitor = new Object();
          synchronized (monitor) { monitor.wait(1); }
          Thread thread = new Thread();
          thread.start();
          thread.join();
          Thread.sleep(1);
          new ProcessBuilder("true").start().waitFor();
          Lock lock = new ReentrantLock();
          lock.lock();
          lock.newCondition().await(1, MILLISECONDS);
          new CyclicBarrier(1).await();
          new CountDownLatch(0).await();
          new Phaser(1).arriveAndAwaitAdvance();
          Future<String> future = CompletableFuture.completedFuture("");
          future.get();
          CompletableFuture.completedFuture("").join();
          BlockingQueue<String> queue = new LinkedBlockingQueue<>();
          queue.add("");
          queue.take();
        }

        static void io() throws Exception {
          try (OutputStream out = new FileOutputStream("data")) { out.write(new byte[] {'a', 10}); }
          try (InputStream in = new FileInputStream("data")) { in.read(); }
          try (BufferedReader in = new BufferedReader(new FileReader("data"))) { in.readLine(); }
          Files.readAllBytes(Path.of("data"));
        }

        static class Worker extends Thread {}
        static class OwnLock extends ReentrantLock {}
        static class Door { void lock() {} void join() {} }
        static void subclasses() throws Exception {
          new Worker().join();
          Worker.sleep(1);
          new OwnLock().lock();
          new ArrayBlockingQueue<>(1, false, java.util.List.of("")).take();
          new Door().lock();
          new Door().join();
        }

        interface Pause { void of(long millis) throws Exception; }
        interface Join { void on(Worker worker) throws Exception; }
        static void references() throws Exception {
          Pause pause = Thread::sleep;
          pause.of(1);
          Join join = Worker::join;
          join.on(new Worker());
          Runnable lock = new OwnLock()::lock;
          lock.run();
          Callable<Integer> await = new CyclicBarrier(1)::await;
          await.call();
          java.util.stream.Stream.of(CompletableFuture.completedFuture("")).map(CompletableFuture::join).toList();
          Pause saved = (Pause & Serializable) Thread::sleep;
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          new ObjectOutputStream(bytes).writeObject(saved);
          Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
          System.out.println("deserialized " + (copy instanceof Pause));
        }

        static void failures() throws Exception {
          Thread.currentThread().interrupt();
          try { Thread.sleep(60_000); } catch (InterruptedException e) { work(); }
          try { new CompletableFuture<>().get(1, MILLISECONDS); } catch (TimeoutException e) { work(); }
          Object missing = null;
          try { synchronized (missing) { sink++; } } catch (NullPointerException e) { work(); }
          try { synchronized (Main.class) { throw new IOException(); } } catch (IOException e) { work(); }
          System.out.println("still locked " + Thread.holdsLock(Main.class));
        }

        static final Lock LOCK = new ReentrantLock();
        static final Object MONITOR = new Object();
        static void lockOften(int times) {
          for (int i = 0; i < times; i++) { LOCK.lock(); LOCK.unlock(); }
        }
        static void enterOften(int times) {
          for (int i = 0; i < times; i++) synchronized (MONITOR) { sink++; }
        }
        static void readOften() throws IOException {
          InputStream in = new BufferedInputStream(new ByteArrayInputStream(new byte[2_000_000]));
          while (in.read() >= 0) sink++;
        }
        /** Holds on for 400 ms from the moment that the other thread has begun to wait. */
        static void holdUp(Thread other, Semaphore held, Thread.State state) {
          held.release();
          while (other.getState() != state) Thread.yield();
          for (long end = System.nanoTime() + 400_000_000; System.nanoTime() < end; ) {
            LockSupport.parkNanos(10_000_000);
          }
        }
        static void lateWaits() {
          Thread self = Thread.currentThread();
          Semaphore held = new Semaphore(0);
          new Thread(() -> { LOCK.lock(); holdUp(self, held, Thread.State.WAITING); LOCK.unlock(); }).start();
          while (held.drainPermits() == 0) Thread.yield();
          lockOften(1);
          new Thread(() -> { synchronized (MONITOR) { holdUp(self, held, Thread.State.BLOCKED); } }).start();
          while (held.drainPermits() == 0) Thread.yield();
          enterOften(1);
        }

        public static void main(String[] args) throws Exception {
          mpi.MPI.Init(args);
          waits();
          io();
          subclasses();
          references();
          failures();
          lockOften(2_000_000);
          enterOften(2_000_000);
          readOften();
          long start = System.nanoTime();
          lateWaits();
          System.out.println("late waits took " + (System.nanoTime() - start) / 1e9);
          mpi.MPI.Finalize();
        }
      }
      """;

  private static Command.Result result;
  private static Profile profile;

  @BeforeAll
  static void runTheProgram(@TempDir Path directory) throws IOException {
    Sandbox sandbox = new Sandbox(directory.toRealPath()).withClass("Main", PROGRAM);
    result =
        succeed(
            sandbox.runWithAgent(
                "multicore",
                1,
                "-Xlog:monitormismatch=info",
                "-XX:-BackgroundCompilation",
                "Main"));
    profile = sandbox.profile();
  }

  private static Map<String, Long> below(String method) {
    return profile.visitsBelow("Main.main > Main." + method, "Main\\.");
  }

  @ParameterizedTest
  @CsvSource({
    "synchronized",
    "Object.wait",
    "Thread.join",
    "Thread.sleep",
    "Process.waitFor",
    "Lock.lock",
    "Condition.await",
    "CyclicBarrier.await",
    "CountDownLatch.await",
    "Phaser.arriveAndAwaitAdvance",
    "Future.get",
    "CompletableFuture.join",
    "BlockingQueue.take"
  })
  void aWaitIsARegion(String name) {
    assertThat(below("waits")).containsEntry(name, 1L);
    assertThat(profile.select("//region[name='" + name + "']/role")).containsExactly("thread wait");
  }

  @ParameterizedTest
  @CsvSource({"InputStream.read", "Reader.readLine", "OutputStream.write", "Files.readAllBytes"})
  void aReadOrWriteIsIo(String name) {
    assertThat(below("io")).containsEntry(name, 1L);
    assertThat(profile.select("//region[name='" + name + "']/*[self::paradigm or self::role]"))
        .containsExactly("io", "file io");
  }

  @Test
  void subclassesWaitAndNamesakesDoNot() {
    assertThat(below("subclasses"))
        .isEqualTo(
            Map.of(
                "Thread.join", 1L, "Thread.sleep", 1L, "Lock.lock", 1L, "BlockingQueue.take", 1L));
  }

  @Test
  void methodReferencesWait() {
    for (String name :
        new String[] {
          "Thread.sleep",
          "Thread.join",
          "Lock.lock",
          "CyclicBarrier.await",
          "CompletableFuture.join"
        }) {
      assertThat(below("references").keySet()).anyMatch(path -> path.endsWith(name));
    }
    assertThat(result.out()).contains("deserialized true");
  }

  @Test
  void aWaitThatThrowsEnds() {
    assertThat(below("failures"))
        .containsEntry("Thread.sleep", 1L)
        .containsEntry("Future.get", 1L)
        .containsEntry("work", 4L);
    assertThat(result.out()).contains("still locked false");
    assertThat(result.err()).doesNotContain("warning");
  }

  @ParameterizedTest
  @CsvSource({"lockOften, Lock.lock", "enterOften, synchronized", "readOften, InputStream.read"})
  void aHotQuickSiteIsSampled(String method, String name) {
    assertThat(below(method).get(name)).isLessThan(2_000_000);
    assertThat(profile.regionAttributes(name))
        .containsEntry("Coda::sampled", "true")
        .containsEntry("Coda::visits_exact", "false");
    assertThat(profile.regionAttributes("Phaser.arriveAndAwaitAdvance")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"lockOften, Lock.lock", "enterOften, synchronized"})
  void aLongWaitAtASampledSiteShows(String method, String name) {
    double both = Double.parseDouble(result.out().replaceAll("(?s).*took (\\S+).*", "$1"));
    assertThat(profile.seconds("Main.main > Main.lateWaits > Main." + method + " > " + name))
        .isBetween(0.2, both - 0.2);
  }

  /** HotSpot never compiles a method in which it cannot pair the entries and exits of monitors. */
  @Test
  void synchronizedBlocksStayCompilable() {
    assertThat(result.all()).doesNotContainIgnoringCase("monitor mismatch");
  }

  @Test
  void keyFindsTheThreadThatWorkedMostThoughAllMeetAtABarrier(@TempDir Path directory)
      throws IOException {
    Sandbox sandbox = new Sandbox(directory.toRealPath());
    sandbox.withMain(
        """
        MPI.Init(args);
        var barrier = new java.util.concurrent.CyclicBarrier(4);
        Thread[] workers = new Thread[4];
        for (int i = 0; i < 4; i++) {
          boolean busy = i == 2;
          workers[i] = new Thread(() -> {
            try {
              while (busy && barrier.getNumberWaiting() < 3) Thread.yield();
              long end = System.nanoTime() + (busy ? 1_000_000_000 : 0);
              while (System.nanoTime() < end) Thread.yield();
              barrier.await();
              // The idle ones live longest, so that the length of life does not give it away.
              if (!busy) Thread.sleep(100);
            } catch (Exception e) { throw new IllegalStateException(e); }
          }, "worker-" + i);
        }
        for (Thread worker : workers) worker.start();
        for (Thread worker : workers) worker.join();
        MPI.Finalize();
        """);

    succeed(sandbox.runWithAgent("multicore", 1, "--aggregation", "key", "Main"));

    assertThat(sandbox.profile().locations(0)).contains("slowest: worker-2");
  }
}
