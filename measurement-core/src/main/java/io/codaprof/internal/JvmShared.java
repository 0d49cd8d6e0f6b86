package io.codaprof.internal;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/**
 * What all copies of Coda in one JVM share. Linked without the agent, each rank may load a copy of
 * its own, so they meet in Coda's thread group and use only the JDK's types there. A system
 * property would do too, but the program would see it.
 */
public final class JvmShared {
  /** Also the lock, since a literal is the same object in every class loader. */
  private static final String NAME = "coda (profiler)";

  private static final ThreadGroup GROUP = findGroup();

  private JvmShared() {}

  /** The group of Coda's threads, which is none of the application's. */
  static ThreadGroup threadGroup() {
    return GROUP;
  }

  /** The value under this key, which is the candidate if there was none. */
  @SuppressWarnings("unchecked") // Each key has one type.
  public static <T> T share(String key, T candidate) {
    Object known =
        ((Supplier<ConcurrentMap<String, Object>>) GROUP).get().putIfAbsent(key, candidate);
    return known == null ? candidate : (T) known;
  }

  /** Whether the caller is the first in this JVM to bring the topic up. */
  public static boolean isFirst(String topic) {
    Object claim = new Object();
    return share(topic, claim) == claim;
  }

  /** The group above all others. */
  public static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  private static ThreadGroup findGroup() {
    ThreadGroup root = rootGroup();
    synchronized (NAME) {
      ThreadGroup[] groups = new ThreadGroup[2 * root.activeGroupCount() + 8];
      for (int i = root.enumerate(groups, false) - 1; i >= 0; i--) {
        if (groups[i] instanceof Supplier && groups[i].getName().equals(NAME)) {
          return groups[i];
        }
      }
      return new SharedGroup(root);
    }
  }

  private static final class SharedGroup extends ThreadGroup
      implements Supplier<ConcurrentMap<String, Object>> {
    private final ConcurrentMap<String, Object> values = new ConcurrentHashMap<>();

    SharedGroup(ThreadGroup root) {
      super(root, NAME);
    }

    @Override
    public ConcurrentMap<String, Object> get() {
      return values;
    }
  }
}
