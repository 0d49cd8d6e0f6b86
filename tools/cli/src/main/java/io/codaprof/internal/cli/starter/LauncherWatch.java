package io.codaprof.internal.cli.starter;

import io.codaprof.internal.SnapshotRequests;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * Passes the launcher's requests on, and ends this JVM with it: one that gets SIGKILL cannot end
 * its ranks. It runs on the JVM's first thread, since Coda must start none when it is off.
 */
final class LauncherWatch {
  private static final long INTERVAL_NANOS = 1_000_000_000L;
  private static final int LONGEST_SLEEP_MILLIS = 100;

  private final Optional<ProcessHandle> launcher;
  private final InputStream requests;
  private long lastLook = System.nanoTime();

  /** The group that holds all threads, unless a security manager has closed it. */
  private ThreadGroup visible = Thread.currentThread().getThreadGroup();

  LauncherWatch(long pid, File requests) throws IOException {
    launcher = ProcessHandle.of(pid);
    this.requests =
        requests.exists() ? new FileInputStream(requests) : InputStream.nullInputStream();
    try {
      while (visible.getParent() != null) {
        visible = visible.getParent();
      }
    } catch (SecurityException ignored) {
      // The program's threads lie below this one.
    }
  }

  /** Looks at the launcher if that is due. */
  void look() {
    long now = System.nanoTime();
    if (now - lastLook < INTERVAL_NANOS) {
      return;
    }
    lastLook = now;
    try {
      while (requests.read() >= 0) {
        SnapshotRequests.add();
      }
    } catch (IOException ignored) {
      // The regular checkpoints go on.
    }
    if (launcher.isEmpty() || !launcher.get().isAlive()) {
      Starter.fail("coda run has gone, so its ranks end too.");
    }
  }

  /** Goes on looking while threads that the ranks have left keep this JVM alive. */
  void outlastOtherThreads() {
    for (int millis = 1; ; millis = Math.min(2 * millis, LONGEST_SLEEP_MILLIS)) {
      try {
        look();
        if (!hasOtherThreads()) {
          return;
        }
        // A join would block for as long as the program holds that thread's monitor.
        Thread.sleep(millis);
      } catch (InterruptedException | OutOfMemoryError ignored) {
        // Both are the program's affair.
      }
    }
  }

  private boolean hasOtherThreads() {
    Thread self = Thread.currentThread();
    Thread[] threads = new Thread[2 * visible.activeCount() + 8];
    int count;
    try {
      count = visible.enumerate(threads);
    } catch (SecurityException closed) {
      visible = self.getThreadGroup();
      count = visible.enumerate(threads);
    }
    for (int i = 0; i < count; i++) {
      if (threads[i] != self && !threads[i].isDaemon()) {
        return true;
      }
    }
    return false;
  }
}
