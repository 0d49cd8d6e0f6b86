package io.codaprof.internal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a mistake inside a hot loop from flooding the job's output. Thread-safe. */
public final class Warnings {
  private static final int MOST = 10;
  private static final int MOST_TOPICS = 4096;

  private final Set<Object> topics = ConcurrentHashMap.newKeySet();
  private final AtomicInteger printed = new AtomicInteger();

  /** Whether this is the first time that anybody brings the topic up. After thousands, none is. */
  public boolean isFirst(Object topic) {
    return !topics.contains(topic) && topics.size() < MOST_TOPICS && topics.add(topic);
  }

  public void print(String text) {
    int count = printed.incrementAndGet();
    if (count <= MOST) {
      Log.warn(text);
    } else if (count == MOST + 1) {
      Log.warn("further warnings of this kind are not shown.");
    }
  }
}
