package io.codaprof.internal.agent.probe;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cache by class loader that holds only the latest, however many a program makes. It keeps none
 * alive and calls none of their methods. Thread-safe.
 */
public final class RecentLoaders<T> {
  private static final int SIZE = 256;

  private static final class Entry<T> extends WeakReference<ClassLoader> {
    final T value;

    Entry(ClassLoader loader, T value) {
      super(loader);
      this.value = value;
    }
  }

  /** The one that was used last comes last. */
  private final List<Entry<T>> entries = new ArrayList<>();

  public synchronized @Nullable T get(ClassLoader loader) {
    for (int i = entries.size() - 1; i >= 0; i--) {
      Entry<T> entry = entries.get(i);
      if (entry.refersTo(loader)) {
        entries.add(entries.remove(i));
        return entry.value;
      }
    }
    return null;
  }

  public synchronized void put(ClassLoader loader, T value) {
    if (entries.size() == SIZE) {
      entries.remove(0);
    }
    entries.add(new Entry<>(loader, value));
  }
}
