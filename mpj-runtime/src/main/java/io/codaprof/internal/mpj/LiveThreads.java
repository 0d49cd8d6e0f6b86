package io.codaprof.internal.mpj;

import io.codaprof.internal.JvmShared;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at the program's threads from outside, without calling what the program may override. */
final class LiveThreads {
  private LiveThreads() {}

  static List<Thread> all() {
    ThreadGroup root = JvmShared.rootGroup();
    Thread[] threads = new Thread[2 * root.activeCount() + 8];
    return Arrays.asList(threads).subList(0, root.enumerate(threads));
  }

  /** A thread that does not tell counts as running. */
  static Thread.State stateOf(Thread thread) {
    return inherits(thread, "getState") ? thread.getState() : Thread.State.RUNNABLE;
  }

  static StackTraceElement[] stackOf(Thread thread) {
    return inherits(thread, "getStackTrace") ? thread.getStackTrace() : new StackTraceElement[0];
  }

  /** Whether the thread will run none of the program's code until another thread wakes it. */
  static boolean isIdle(Thread.State state, StackTraceElement[] stack) {
    return belongsToMpj(stack)
        || switch (state) {
          case WAITING, BLOCKED -> !has(stack, "java.lang.ProcessImpl", "waitFor");
          case TIMED_WAITING ->
              has(stack, "java.util.concurrent.ForkJoinPool", "awaitWork")
                  || (has(stack, "java.util.concurrent.ThreadPoolExecutor", "getTask")
                      && !has(
                          stack,
                          "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue",
                          "take"));
          case RUNNABLE -> false;
          case NEW, TERMINATED -> true;
        };
  }

  /** The method of MPJ's API that the program has called, or null. */
  static @Nullable String mpiMethodIn(StackTraceElement[] stack) {
    for (int i = stack.length - 1; i >= 0; i--) {
      if (stack[i].getClassName().startsWith("mpi.")) {
        return stack[i].getMethodName();
      }
    }
    return null;
  }

  static boolean has(StackTraceElement[] stack, String type, String method) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals(method) && frame.getClassName().equals(type)) {
        return true;
      }
    }
    return false;
  }

  /** True of the devices' threads, and of a starter's that is not running the program. */
  private static boolean belongsToMpj(StackTraceElement[] stack) {
    boolean mpj = false;
    for (StackTraceElement frame : stack) {
      String type = frame.getClassName();
      if (type.startsWith("xdev.")
          || type.startsWith("mpjbuf.")
          || type.startsWith("runtime.daemon.")
          || type.startsWith("runtime.starter.")) {
        mpj = true;
      } else if (frame.getModuleName() == null) {
        return false;
      }
    }
    return mpj;
  }

  private static boolean inherits(Thread thread, String method) {
    try {
      return thread.getClass().getMethod(method).getDeclaringClass() == Thread.class;
    } catch (NoSuchMethodException | LinkageError e) {
      return false;
    }
  }
}
