package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.LogWriter;
import io.codaprof.internal.trace.ThreadWriter;
import java.util.ArrayList;
import java.util.List;

/** The threads that a rank's log has not seen end. The first is the initial one. Thread-safe. */
final class LoggedThreads {
  private final List<TraceMeter> threads = new ArrayList<>();
  private int aliveAtLastLook;

  synchronized ThreadWriter add(TraceMeter meter, LogWriter in, String name, int path, long now) {
    // Doubling keeps the search for ended threads at a constant cost for each new one.
    if (threads.size() >= 2 * aliveAtLastLook + 16) {
      endDead();
    }
    // MPJ names the initial thread after its rank; the profile calls it main.
    ThreadWriter writer = in.thread(path == CallPaths.ROOT ? "main" : name, path, now, 0);
    threads.add(meter);
    return writer;
  }

  synchronized void endDead() {
    // From the back, where the threads of a flood are.
    for (int i = threads.size() - 1; i > 0; i--) {
      if (!threads.get(i).isAlive()) {
        threads.get(i).end(0, false);
        threads.set(i, threads.get(threads.size() - 1));
        threads.remove(threads.size() - 1);
      }
    }
    aliveAtLastLook = threads.size();
  }

  synchronized void endAll(boolean frozen) {
    long now = System.nanoTime();
    for (TraceMeter thread : threads) {
      thread.end(now, frozen);
    }
    threads.clear();
  }

  /** Drops the threads of a log that is given up. */
  synchronized void clear() {
    threads.clear();
  }
}
