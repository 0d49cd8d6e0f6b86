package io.codaprof.examples.bottlenecks;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;

/** Threads that run the same code side by side, like an OpenMP parallel region. */
final class Team {
  private static final Region AWAIT = Coda.region("await_workers", Region.Role.WAIT);
  private static final Region BARRIER = Coda.region("barrier", Region.Role.WAIT);

  interface Work {
    /** Worker 0 runs on the thread {@code worker-1}. */
    long run(int worker) throws InterruptedException, BrokenBarrierException;
  }

  private final CyclicBarrier barrier;
  private int started;

  Team(int threads) {
    barrier = new CyclicBarrier(threads);
  }

  /** Runs the work once on each thread, and adds up what they return. */
  long sum(Work work) throws InterruptedException, ExecutionException {
    CompletionService<Long> results = new ExecutorCompletionService<>(this::start);
    for (int i = 0; i < barrier.getParties(); i++) {
      int worker = i;
      var unused = results.submit(() -> work.run(worker));
    }
    long sum = 0;
    try (var scope = AWAIT.enter()) {
      for (int i = 0; i < barrier.getParties(); i++) {
        sum += results.take().get();
      }
    }
    return sum;
  }

  void barrier() throws InterruptedException, BrokenBarrierException {
    try (var scope = BARRIER.enter()) {
      barrier.await();
    }
  }

  private void start(Runnable task) {
    started++;
    Thread thread = new Thread(task, "worker-" + started);
    thread.setDaemon(true); // If one fails, those that wait for it must not keep the JVM alive.
    thread.start();
  }
}
