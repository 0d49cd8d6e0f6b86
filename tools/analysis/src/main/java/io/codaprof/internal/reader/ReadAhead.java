package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Reads the next rows of a sweep on a second thread, while the caller's uses the last one. */
final class ReadAhead {
  /** Is asked for the call paths in their order, by one thread. */
  interface RowSource {
    /** Returns false, and need not fill the row, if that is wholly neutral. */
    boolean fill(CallPath path, double[] row) throws IOException;
  }

  private static final int ROWS = 8;

  private ReadAhead() {}

  /** Narrower rows are read sooner than handed over, and wider ones take too much memory. */
  static boolean pays(int width) {
    return width >= 1 << 12 && width <= 1 << 18 && Runtime.getRuntime().availableProcessors() > 1;
  }

  static void sweep(
      List<CallPath> order,
      int width,
      RowSource source,
      Progress progress,
      RowAccess.RowConsumer consumer)
      throws IOException {
    double[][] rows = new double[ROWS][width];
    Deque<CompletableFuture<Boolean>> pending = new ArrayDeque<>();
    ExecutorService reader = Executors.newSingleThreadExecutor();
    try {
      for (int done = 0; done < order.size(); done++) {
        for (int next = done + pending.size(); next < Math.min(done + ROWS, order.size()); next++) {
          CallPath path = order.get(next);
          double[] row = rows[next % ROWS];
          pending.add(CompletableFuture.supplyAsync(() -> fill(source, path, row), reader));
        }
        if (await(pending.remove())) {
          consumer.accept(order.get(done), rows[done % ROWS]);
        }
        progress.at(done + 1, order.size());
      }
    } finally {
      reader.shutdownNow();
    }
  }

  private static boolean fill(RowSource source, CallPath path, double[] row) {
    try {
      return source.fill(path, row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean await(CompletableFuture<Boolean> row) throws IOException {
    try {
      return row.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException unreadable) {
        throw unreadable.getCause();
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e;
    }
  }
}
