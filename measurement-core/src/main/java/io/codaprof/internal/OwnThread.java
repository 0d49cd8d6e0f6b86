package io.codaprof.internal;

import java.time.Duration;

/** A daemon thread of Coda's, outside the application's thread groups and never measured. */
public final class OwnThread extends Thread {
  private static final long SMALL_HEAP_BYTES = 128 << 20;
  private static final long LONGEST_START_MILLIS = 5000;

  public OwnThread(String name, Runnable work) {
    this(JvmShared.threadGroup(), name, work);
  }

  public OwnThread(ThreadGroup group, String name, Runnable work) {
    super(group, work, name, 0, false);
    setDaemon(true);
    // The application's default handler might end the job, or print to its output.
    setUncaughtExceptionHandler(new Silence());
  }

  /**
   * Starts work that loads classes as the program begins. A class that loads while the heap is full
   * makes the JVM print an error, and may stay unusable. A program can fill a small heap that soon,
   * so it waits.
   */
  public void startUp() {
    start();
    if (isHeapSmall()) {
      await(LONGEST_START_MILLIS);
    }
  }

  /** Whether a program can fill the heap before Coda has loaded its classes. */
  public static boolean isHeapSmall() {
    return Runtime.getRuntime().maxMemory() < SMALL_HEAP_BYTES;
  }

  /** Does work that may get stuck, and says whether it ended in time. */
  public static boolean within(Duration limit, String name, Runnable work) {
    OwnThread thread;
    try {
      thread = new OwnThread(name, work);
      thread.start();
    } catch (OutOfMemoryError noRoomForAThread) {
      work.run();
      return true;
    }
    return thread.await(limit.toMillis());
  }

  /** Waits through interrupts, which stay pending, and says whether the thread has ended. */
  public boolean await(long millis) {
    boolean interrupted = false;
    long start = System.nanoTime();
    for (long left = millis;
        left > 0 && isAlive();
        left = millis - (System.nanoTime() - start) / 1_000_000) {
      try {
        join(left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return !isAlive();
  }

  /** The work reports its own failures, so only a failure to report gets here. */
  private static final class Silence implements UncaughtExceptionHandler {
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {}
  }
}
