package io.codaprof.internal.predict.replay;

import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.trace.ThreadSteps;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The pools of one rank. Threads whose names differ only in a last number are one pool. */
final class TaskPools {
  static final String COMMON = "ForkJoinPool.commonPool-worker-";
  private static final Pattern NUMBER = Pattern.compile("[0-9]+$");

  private final Map<String, Integer> sizes = new HashMap<>();
  private final Map<String, TaskPool> pools = new LinkedHashMap<>();
  private final int tracedCores;
  private final int cores;

  TaskPools(List<ThreadSteps> threads, int tracedCores, int cores) {
    this.tracedCores = tracedCores;
    this.cores = cores;
    threads.forEach(thread -> sizes.merge(stemOf(thread.name()), 1, Integer::sum));
  }

  TaskPool of(String threadName) {
    return pools.computeIfAbsent(stemOf(threadName), this::create);
  }

  /** That of parallel streams, in which the caller takes part. */
  TaskPool common() {
    return of(COMMON);
  }

  Collection<TaskPool> all() {
    return pools.values();
  }

  /** Says so, if a pool was given another size than it had. */
  Optional<String> resized() {
    return all().stream()
        .filter(pool -> pool.threads != pool.tracedThreads)
        .findFirst()
        .map(
            pool ->
                "The pool %s* ran on %s, and is taken to be sized by the cores: it gets %s."
                        .formatted(pool.name, NumberText.count(pool.tracedThreads, "thread"), cores)
                    + " To be sure, trace with -XX:ActiveProcessorCount=%s.".formatted(cores));
  }

  /** Says so, if a pool's size kept tasks from free cores. */
  Optional<String> tooSmall() {
    return all().stream()
        .filter(pool -> pool.wasFull && pool.threads < cores)
        .findFirst()
        .map(
            pool ->
                "The pool %s* is taken to keep its %s on %s cores."
                        .formatted(pool.name, NumberText.count(pool.threads, "thread"), cores)
                    + " If the program sizes it by the cores, trace with -XX:ActiveProcessorCount=%s."
                        .formatted(cores));
  }

  /** A single thread stays one, since programs count on the order of its tasks. */
  private TaskPool create(String stem) {
    boolean isCommon = stem.equals(COMMON);
    int size = sizes.getOrDefault(stem, 0) + (isCommon ? 1 : 0);
    boolean followsCores = isCommon || (size == tracedCores && size > 1);
    int threads = followsCores && cores != Machine.TRACED_CORES ? cores : size;
    return new TaskPool(stem, size, threads, stem.startsWith("ForkJoinPool"));
  }

  private static String stemOf(String threadName) {
    return NUMBER.matcher(threadName).replaceFirst("");
  }
}
