package io.codaprof.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a thread without keeping it, or what it refers to, alive. It calls nothing that a
 * thread can override.
 */
public final class ThreadRef extends WeakReference<Thread> {
  /** {@code Thread.threadId}, which is final, from JDK 19 on. */
  private static final @Nullable MethodHandle THREAD_ID = threadIdMethod();

  /** Before that, {@code getId} can be overridden, so the field behind it is read. */
  private static final @Nullable JdkUnsafe UNSAFE = THREAD_ID == null ? unsafe() : null;

  private static final long ID_OFFSET = idOffset();

  /** The JVM's number of the thread, which no other ever has. */
  public final long id;

  private String name;

  public ThreadRef(Thread thread) {
    super(thread);
    id = idOf(thread);
    name = thread.getName();
  }

  /** Stands for a thread that has ended. */
  public ThreadRef(long id, String name) {
    super(null);
    this.id = id;
    this.name = name;
  }

  public static long currentId() {
    return idOf(Thread.currentThread());
  }

  public static long idOf(Thread thread) {
    if (UNSAFE != null) {
      return UNSAFE.getLong(thread, ID_OFFSET);
    }
    if (THREAD_ID == null) {
      // Without the module jdk.unsupported. The JVM then tells nothing of a subclass's threads.
      return thread.getClass().getClassLoader() == null
          ? thread.getId()
          : -1L - System.identityHashCode(thread);
    }
    try {
      return (long) THREAD_ID.invokeExact(thread);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  public boolean isCurrent() {
    return id == currentId();
  }

  public boolean isAlive() {
    Thread thread = get();
    return thread != null && thread.isAlive();
  }

  /** The thread's name, or the last one that was noted if the thread is gone. */
  public String name() {
    Thread thread = get();
    if (thread != null) {
      noteName(thread);
    }
    return name.isEmpty() ? "thread-" + id : name;
  }

  @SuppressWarnings("ReferenceEquality") // Only saves the store.
  public void noteName(Thread thread) {
    String now = thread.getName();
    if (now != name) {
      name = now;
    }
  }

  private static @Nullable MethodHandle threadIdMethod() {
    try {
      return Runtime.version().feature() < 19
          ? null
          : MethodHandles.lookup()
              .findVirtual(Thread.class, "threadId", MethodType.methodType(long.class));
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  private static @Nullable JdkUnsafe unsafe() {
    try {
      Field field = JdkUnsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (JdkUnsafe) field.get(null);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  private static long idOffset() {
    try {
      return UNSAFE == null ? -1 : UNSAFE.objectFieldOffset(Thread.class.getDeclaredField("tid"));
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException("this JVM's threads have no field tid", e);
    }
  }
}
