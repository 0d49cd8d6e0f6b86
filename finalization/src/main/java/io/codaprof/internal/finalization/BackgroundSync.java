package io.codaprof.internal.finalization;

import io.codaprof.internal.OwnThread;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.unification.Neighbours;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Forces the file to disk on a thread of its own. That one call can take minutes for a large file,
 * and the root must give signs of life meanwhile.
 */
final class BackgroundSync implements Runnable {
  private static final long CHECK_MILLIS = 10;

  private final CubeWriter writer;
  private long fileBytes;
  private @Nullable Throwable failure;

  BackgroundSync(CubeWriter writer) {
    this.writer = writer;
  }

  /** Commits, and returns the size of the file. */
  long await(Neighbours links) throws IOException {
    OwnThread thread = new OwnThread("coda-commit", this);
    try {
      thread.start();
    } catch (OutOfMemoryError noMoreThreads) {
      run();
    }
    boolean interrupted = false;
    while (!thread.await(CHECK_MILLIS)) {
      interrupted |= Thread.interrupted();
      try {
        links.keepAlive();
      } catch (IOException | RuntimeException | Error ignored) {
        // All data is here, so only the commit decides the verdict.
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (failure instanceof IOException e) {
      throw e;
    }
    if (failure instanceof Error e) {
      throw e;
    }
    if (failure instanceof RuntimeException e) {
      throw e;
    }
    return fileBytes;
  }

  @Override
  public void run() {
    try {
      fileBytes = writer.commit();
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
  }
}
