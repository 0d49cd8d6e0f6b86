package io.codaprof.internal.meter;

import io.codaprof.internal.OwnThread;
import io.codaprof.internal.Privileged;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.events.Change;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.record.Recorders;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event on a thread of its own if that calls the application, so that a callback that is
 * slow, stuck or wants a lock costs readings and never the job. Thread-safe.
 *
 * <p>It waits on its monitor and never parks, which would use up a permit that is the program's.
 */
final class CallbackReader implements EventSource, Runnable {
  private static final long SPIN_NANOS = 20_000;

  /** For a callback that runs, or whose thread has no core yet. */
  private static final long PATIENCE_NANOS = 1_000_000_000;

  /** For one that sleeps or wants a lock, perhaps one that the asking thread holds. */
  private static final long BLOCKED_PATIENCE_NANOS = 10_000_000;

  /** The program waits for a second in all, and for this part of its run. */
  private static final int RUN_SHARE = 20;

  private final EventSource source;
  private final Recorders recorders;
  private final long born = System.nanoTime();
  private final AtomicLong waitedNanos = new AtomicLong();

  /** This thread takes a profile, and waits whatever that costs. */
  private volatile long freezingThread;

  private volatile boolean lostReadings;
  private volatile boolean overdue;
  private volatile boolean calling;
  private volatile long asked;
  private volatile long answered;
  private volatile Number answer = Double.NaN;
  private volatile @Nullable DoubleConsumer lateReceiver;
  private @Nullable Thread thread;

  CallbackReader(EventSource source, Recorders recorders) {
    this.source = source;
    this.recorders = recorders;
  }

  /** What the event has changed by, read for a profile. */
  double takeLast(Change change) {
    freezingThread = ThreadRef.currentId();
    try {
      return change.take();
    } finally {
      freezingThread = 0;
    }
  }

  @Override
  public boolean lostReadings() {
    return lostReadings;
  }

  @Override
  public Definition definition() {
    return source.definition();
  }

  @Override
  public void addListener(Listener listener) {
    source.addListener(listener);
  }

  @Override
  public void removeListener(Listener listener) {
    source.removeListener(listener);
  }

  @Override
  public double read() {
    return source.mayBlock() ? ask().doubleValue() : source.read();
  }

  /** Follows a {@link #read} that gave a value, so the latest answer serves. */
  @Override
  public long readLong() {
    return source.mayBlock() ? answer.longValue() : source.readLong();
  }

  /** Whether a read would now have to be left out, although the callback is not stuck. */
  boolean isTooFrequent() {
    return source.mayBlock() && !overdue && !isAffordable(System.nanoTime());
  }

  /** Asks without waiting, unless an answer is outstanding. The receiver runs on Coda's thread. */
  void readLater(DoubleConsumer receiver) {
    if (asked == answered) {
      lateReceiver = receiver;
      post();
    }
  }

  private boolean isAffordable(long now) {
    return !overdue && waitedNanos.get() < PATIENCE_NANOS + (now - born) / RUN_SHARE;
  }

  /** Returns the thread that will answer, or null if there is none to be had. */
  private synchronized @Nullable Thread post() {
    try {
      Thread reader = thread != null ? thread : startThread();
      asked = asked + 1;
      notifyAll();
      return reader;
    } catch (OutOfMemoryError | SecurityException noThread) {
      return null;
    }
  }

  private Number ask() {
    long start = System.nanoTime();
    boolean freezing = freezingThread == ThreadRef.currentId();
    boolean affordable = isAffordable(start);
    boolean inTime =
        (freezing || affordable)
            && await(start, freezing ? PATIENCE_NANOS : BLOCKED_PATIENCE_NANOS);
    if (affordable && !freezing) {
      waitedNanos.addAndGet(System.nanoTime() - start);
    }
    boolean firstLoss = !inTime && !lostReadings;
    if (firstLoss) {
      lostReadings = true;
    }
    // A minimum and a maximum of fewer readings are still true.
    if (firstLoss && !definition().instant()) {
      recorders.context.warnings.print(
          "the callback of "
              + definition().name()
              + " blocks, or reading it at every region would slow the program. Readings are left out, so its changes may be charged to the wrong call path. Export a counter or a variable instead.");
    }
    return inTime ? answer : (Number) Double.NaN;
  }

  private boolean await(long start, long blockedPatience) {
    Thread reader = post();
    if (reader == null) {
      return false;
    }
    long question = asked;
    while (answered < question && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
    boolean interrupted = false;
    synchronized (this) {
      while (answered < question) {
        boolean blocked = calling && reader.getState() != Thread.State.RUNNABLE;
        if (System.nanoTime() - start > (blocked ? blockedPatience : PATIENCE_NANOS)) {
          overdue = true;
          break;
        }
        try {
          wait(1);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return answered >= question;
  }

  private Thread startThread() {
    Thread reader =
        new Privileged<Thread>() {
          @Override
          public Thread run() {
            return new OwnThread("coda-callback", CallbackReader.this);
          }
        }.call();
    reader.start();
    thread = reader;
    return reader;
  }

  @Override
  public void run() {
    // The callback may be measured code.
    recorders.current().paused = true;
    while (awaitQuestion()) {
      long question = asked;
      calling = true;
      answer = source.value();
      calling = false;
      DoubleConsumer receiver = lateReceiver;
      lateReceiver = null;
      if (receiver != null) {
        receiver.accept(answer.doubleValue());
      }
      synchronized (this) {
        answered = question;
        overdue = false;
        notifyAll();
      }
    }
  }

  /** False if nobody asks for a while, and the thread is to end. */
  private boolean awaitQuestion() {
    long start = System.nanoTime();
    while (asked == answered && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
    synchronized (this) {
      while (asked == answered) {
        if (System.nanoTime() - start > PATIENCE_NANOS) {
          thread = null;
          return false;
        }
        try {
          wait(PATIENCE_NANOS / 1_000_000);
        } catch (InterruptedException e) {
          // A callback may have left it behind.
        }
      }
    }
    return true;
  }
}
