package io.codaprof.internal;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The exceptions that came out of the ranks' {@code main} methods. It keeps only their names. */
public final class MainFailures {
  private static final List<Map.Entry<WeakReference<Thread>, AtomicReference<@Nullable String>>>
      NOTED =
          JvmShared.share(
              "main failures",
              new CopyOnWriteArrayList<
                  Map.Entry<WeakReference<Thread>, AtomicReference<@Nullable String>>>());

  private MainFailures() {}

  /** Called as {@code main} begins, since a full heap would not let this class be loaded. */
  public static void prepare() {
    try {
      of(Thread.currentThread()).set(null);
    } catch (Throwable e) {
      // The program must start all the same.
    }
  }

  /** Notes that this is leaving {@code main} on the calling thread. It never throws. */
  public static void note(Throwable thrown) {
    try {
      HeapReserve.release();
      of(Thread.currentThread()).set(describe(thrown));
    } catch (Throwable e) {
      // The program's own exception must go on.
    }
  }

  /**
   * Holds the class and origin of what left {@code main} on this thread, also once that is gone.
   */
  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The collection is a concurrent one.
  public static AtomicReference<@Nullable String> of(Thread thread) {
    for (Map.Entry<WeakReference<Thread>, AtomicReference<@Nullable String>> each : NOTED) {
      if (each.getKey().refersTo(thread)) {
        return each.getValue();
      } else if (each.getKey().refersTo(null)) {
        NOTED.remove(each);
      }
    }
    AtomicReference<@Nullable String> failure = new AtomicReference<>();
    NOTED.add(Map.entry(new WeakReference<>(thread), failure));
    return failure;
  }

  /** Leaves the message out, which may hold the user's data. */
  private static String describe(Throwable thrown) {
    String name = thrown.getClass().getName();
    try {
      if (thrown.getClass().getMethod("getStackTrace").getDeclaringClass() == Throwable.class) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
          String module = frame.getModuleName();
          if (module == null || !module.startsWith("java.")) {
            return name
                + " at "
                + frame.getClassName()
                + "."
                + frame.getMethodName()
                + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
          }
        }
      }
    } catch (NoSuchMethodException | LinkageError | OutOfMemoryError e) {
      // The class alone says most.
    }
    return name;
  }
}
