package io.codaprof.internal.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Exact live memory, in a JVM whose collections leave no garbage behind. */
final class LiveHeap {
  private LiveHeap() {}

  /** Runs a main class in such a JVM, which prints where this one does. */
  static void fork(Class<?> main, Object... args) throws IOException, InterruptedException {
    fork(Path.of(System.getProperty("java.home")), main, args);
  }

  static void fork(Path jdk, Class<?> main, Object... args)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Arrays.stream(args).map(Object::toString).forEach(command::add);
    Process process = new ProcessBuilder(command).inheritIO().start();
    if (!process.waitFor(10, TimeUnit.MINUTES) || process.exitValue() != 0) {
      process.destroy();
      throw new IOException(command + " failed");
    }
  }

  static synchronized long bytes() {
    System.gc();
    long used = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      used += pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage().getUsed() : 0;
    }
    return used;
  }
}
