package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import io.codaprof.internal.TemporaryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The processes that this one starts for a job. Closing ends them, and may happen on any thread at
 * any time.
 */
final class ChildProcesses implements AutoCloseable {
  /** The time between SIGTERM and SIGKILL, for shutdown hooks to save what was measured. */
  static final Duration GRACE = Duration.ofSeconds(10);

  private final List<Process> processes = new ArrayList<>();
  private final Path directory = Files.createTempDirectory("coda-run");
  private boolean closing;

  ChildProcesses() throws IOException {}

  /** A directory that only this user can enter, and that closing removes. */
  Path privateDirectory() {
    return directory;
  }

  synchronized Process start(ProcessBuilder builder) throws IOException {
    if (closing) {
      throw new IOException("the job was interrupted");
    }
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  @Override
  public synchronized void close() {
    closing = true;
    List<Process> alive = processes.stream().filter(Process::isAlive).toList();
    List<ProcessHandle> children = alive.stream().flatMap(Process::descendants).toList();
    alive.forEach(Process::destroy);
    children.forEach(ProcessHandle::destroy);
    if (!await(alive)) {
      Log.warn("killing what still runs " + GRACE.toSeconds() + " s after SIGTERM");
      alive.forEach(Process::destroyForcibly);
      await(alive);
    }
    children.forEach(ProcessHandle::destroyForcibly);
    if (Files.notExists(directory)) {
      return;
    }
    deleteTree(directory);
  }

  static void deleteTree(Path directory) {
    try {
      TemporaryFiles.deleteTree(directory);
    } catch (IOException e) {
      Log.warn("cannot remove " + directory + ": " + e);
    }
  }

  private static boolean await(List<Process> processes) {
    long deadline = System.nanoTime() + GRACE.toNanos();
    try {
      for (Process process : processes) {
        if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          return false;
        }
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
