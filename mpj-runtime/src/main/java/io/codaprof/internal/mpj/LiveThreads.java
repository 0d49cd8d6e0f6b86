package io.codaprof.internal.mpj;

import io.codaprof.internal.ProgramThreads;
import org.jspecify.annotations.Nullable;

/** Tells from its state and stack what a thread of the program is doing. */
final class LiveThreads {
  private LiveThreads() {}

  /** A thread that does not tell counts as running. */
  static Thread.State stateOf(Thread thread) {
    return ProgramThreads.isPlain(thread) ? thread.getState() : Thread.State.RUNNABLE;
  }

  static StackTraceElement[] stackOf(Thread thread) {
    return ProgramThreads.isPlain(thread) ? thread.getStackTrace() : new StackTraceElement[0];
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
}
