package io.codaprof.examples.heat;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A pool with a static schedule: each thread gets the same rows in every step. */
final class Workers implements AutoCloseable {
  private static final Region AWAIT = Coda.region("await_workers", Region.Role.WAIT);

  interface RowTask {
    void run(int from, int to);
  }

  private final List<ExecutorService> threads = new ArrayList<>();
  private final int skew;

  /** The last thread gets {@code skew} times as many rows as each of the others. */
  Workers(int count, int skew) {
    this.skew = skew;
    for (int i = 1; i <= count; i++) {
      String name = "worker-" + i;
      threads.add(Executors.newSingleThreadExecutor(task -> new Thread(task, name)));
    }
  }

  /** Shares out the rows and waits until all are done. */
  void forRows(int rows, RowTask task) throws InterruptedException, ExecutionException {
    int last = threads.size() - 1;
    int smallShare = rows / (last + skew);
    List<Future<?>> results = new ArrayList<>();
    for (int i = 0; i <= last; i++) {
      int from = i * smallShare;
      int to = i == last ? rows : from + smallShare;
      results.add(threads.get(i).submit(() -> task.run(from, to)));
    }
    try (var scope = AWAIT.enter()) {
      for (Future<?> result : results) {
        result.get();
      }
    }
  }

  @Override
  public void close() {
    threads.forEach(ExecutorService::shutdown);
  }
}
