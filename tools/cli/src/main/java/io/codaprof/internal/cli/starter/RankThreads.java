package io.codaprof.internal.cli.starter;

import io.codaprof.internal.MainFailures;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One rank: the thread that runs the program's {@code main}, and the threads that it starts. */
final class RankThreads {
  enum Phase {
    BEFORE_INIT,
    INITIALIZED,
    FINALIZED
  }

  /** Programs that were written for MPJ's starter may rely on initializing one at a time. */
  private static final Object CLASS_INITIALIZATION = new Object();

  private static final long NANOS_UNTIL_WARNING = 10_000_000_000L;

  private final int number;
  private final ThreadGroup group;
  private final ClassLoader loader;
  private final Thread main;
  private final CountDownLatch end = new CountDownLatch(1);
  private volatile long returnedAt;
  private boolean warned;

  RankThreads(
      int number,
      ThreadGroup group,
      String threadName,
      ClassLoader loader,
      String mainClass,
      String[] arguments) {
    this.number = number;
    this.group = group;
    this.loader = loader;
    main = new Thread(group, () -> run(mainClass, arguments), threadName);
    main.setContextClassLoader(loader);
  }

  void start() {
    main.start();
  }

  /** Waits that long, or until {@code main} returns. */
  void await(int millis) throws InterruptedException {
    if (hasReturned()) {
      Thread.sleep(millis);
    } else {
      // A join would block for as long as the program holds its thread's monitor.
      var unused = end.await(millis, TimeUnit.MILLISECONDS);
    }
  }

  private boolean hasReturned() {
    return end.getCount() == 0;
  }

  private void run(String mainClass, String[] arguments) {
    // Made now, since the heap may be full by then.
    String died = this + " ended with an exception.";
    try {
      MainFailures.prepare();
      Method method = mainMethod(mainClass);
      synchronized (CLASS_INITIALIZATION) {
        Class.forName(mainClass, true, loader);
      }
      method.invoke(null, (Object) arguments);
      returnedAt = System.nanoTime();
      end.countDown();
    } catch (ClassNotFoundException e) {
      failOnce("the main class " + mainClass + " is not on the class path. Check -cp.");
    } catch (NoSuchMethodException e) {
      failOnce(mainClass + " has no method 'public static void main(String[])'.");
    } catch (Throwable e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      try {
        MainFailures.note(cause == null ? e : cause);
        main.getUncaughtExceptionHandler().uncaughtException(main, cause);
      } finally {
        Starter.fail(died);
      }
    }
  }

  /** Reports what all ranks would report alike. The lock is never released, as the JVM exits. */
  private static synchronized void failOnce(String reason) {
    Starter.fail(reason);
  }

  private Method mainMethod(String mainClass) throws ReflectiveOperationException {
    Method method = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
    if (!Modifier.isStatic(method.getModifiers())) {
      throw new NoSuchMethodException("main");
    }
    method.setAccessible(true);
    return method;
  }

  Phase phase() {
    try {
      Class<?> mpi = Class.forName("mpi.MPI", true, loader);
      Method initialized = mpi.getMethod("Initialized");
      if ((Boolean) initialized.invoke(null)) {
        return Phase.INITIALIZED;
      }
      // Init sets this field shortly before the flag, and Finalize clears only the flag.
      if (mpi.getField("COMM_NULL").get(null) == null || hasFrame(RankThreads::isInit)) {
        return Phase.BEFORE_INIT;
      }
      // Init may have returned since the first look.
      return (Boolean) initialized.invoke(null) ? Phase.INITIALIZED : Phase.FINALIZED;
    } catch (ReflectiveOperationException | LinkageError e) {
      return Phase.BEFORE_INIT; // An MPJ that cannot be loaded has not started.
    }
  }

  /** Whether {@code main} has returned, and left no thread that could yet call Init or Finalize. */
  boolean hasEnded() {
    if (!hasReturned()) {
      return false;
    }
    Phase phase = phase();
    if (phase == Phase.FINALIZED) {
      return true;
    }
    for (Thread thread : threads()) {
      if (!thread.isDaemon() && !belongsToMpj(thread)) {
        if (phase == Phase.INITIALIZED) {
          warnIfLate(thread);
        }
        return false;
      }
    }
    return true;
  }

  private void warnIfLate(Thread remaining) {
    if (!warned && System.nanoTime() - returnedAt > NANOS_UNTIL_WARNING) {
      warned = true;
      Starter.say(
          "warning: "
              + this
              + " returned from main without calling MPI.Finalize. The job waits for its thread '"
              + remaining.getName()
              + "'.");
    }
  }

  /** Whether a thread of this rank is in a call to MPJ, or in Coda's finalization. */
  boolean isInsideMpj() {
    return hasFrame(RankThreads::communicates);
  }

  private boolean hasFrame(Predicate<StackTraceElement> wanted) {
    for (Thread thread : threads()) {
      for (StackTraceElement frame : thread.getStackTrace()) {
        if (wanted.test(frame)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean communicates(StackTraceElement frame) {
    String name = frame.getClassName();
    return name.startsWith("mpi.")
        || name.startsWith("io.codaprof.internal.unification.")
        || (name.equals("io.codaprof.Coda") && frame.getMethodName().equals("finish"));
  }

  private static boolean isInit(StackTraceElement frame) {
    return frame.getClassName().equals("mpi.MPI") && frame.getMethodName().equals("Init");
  }

  /** The network device keeps a thread of its own until Finalize. */
  private static boolean belongsToMpj(Thread thread) {
    StackTraceElement[] stack = thread.getStackTrace();
    for (int i = stack.length - 1; i >= 0; i--) {
      if (!stack[i].getClassName().equals(Thread.class.getName())) {
        return stack[i].getClassName().startsWith("xdev.");
      }
    }
    return false;
  }

  private Thread[] threads() {
    Thread[] threads = new Thread[2 * group.activeCount() + 8];
    return Arrays.copyOf(threads, group.enumerate(threads));
  }

  @Override
  public String toString() {
    return "rank " + number;
  }
}
