package io.codaprof.internal;

import java.util.Arrays;
import java.util.List;

/** Looks at the program's threads from outside, without calling what the program may override. */
public final class ProgramThreads {
  private static final ClassValue<Boolean> PLAIN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.getClassLoader() == null
              || (inherits(type, "getState")
                  && inherits(type, "getStackTrace")
                  && inherits(type, "getId"));
        }
      };

  private ProgramThreads() {}

  /** The platform threads that are alive. */
  public static List<Thread> all() {
    ThreadGroup root = JvmShared.rootGroup();
    Thread[] threads = new Thread[2 * root.activeCount() + 8];
    return Arrays.asList(threads).subList(0, root.enumerate(threads));
  }

  /** Whether asking for its id, state or stack runs no code of the program. */
  public static boolean isPlain(Thread thread) {
    return PLAIN.get(thread.getClass());
  }

  private static boolean inherits(Class<?> type, String method) {
    try {
      return type.getMethod(method).getDeclaringClass() == Thread.class;
    } catch (NoSuchMethodException | LinkageError | SecurityException e) {
      return false;
    }
  }
}
