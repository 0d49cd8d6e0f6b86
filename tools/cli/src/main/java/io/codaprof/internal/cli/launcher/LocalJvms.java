package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.starter.Starter;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** JVMs that are children of this process, and share its output. The first gets its input. */
final class LocalJvms implements JvmGroup {
  private final ChildProcesses processes = new ChildProcesses();
  private final List<CompletableFuture<?>> reports = new CopyOnWriteArrayList<>();

  private final Path requests =
      Files.createFile(processes.privateDirectory().resolve(Starter.REQUESTS));

  LocalJvms() throws IOException {}

  @Override
  public void start(List<Integer> numbers, Plans plans, Consumer<JvmEnd> listener)
      throws IOException {
    for (int jvm : numbers) {
      Path endMark = processes.privateDirectory().resolve(Integer.toString(jvm));
      Process process =
          processes.start(
              plans
                  .of(jvm, GuardedPort.LOOPBACK)
                  .process(processes.privateDirectory(), endMark)
                  .inheritIO()
                  .redirectInput(jvm == 0 ? Redirect.INHERIT : Redirect.PIPE));
      process.getOutputStream().close();
      reports.add(
          process.onExit().thenRun(() -> listener.accept(end(jvm, process.exitValue(), endMark))));
    }
  }

  private static JvmEnd end(int jvm, int status, Path endMark) {
    String marks;
    try {
      marks = Files.readString(endMark);
    } catch (IOException neverStarted) {
      marks = "";
    }
    return JvmEnd.exited(
        jvm,
        status,
        marks.indexOf(Starter.FINALIZED) >= 0,
        marks.indexOf(Starter.UNMEASURED) < 0,
        "");
  }

  /** Not by a signal, which the program may have a use for. */
  @Override
  public void requestSnapshot() {
    try {
      Files.write(requests, new byte[1], StandardOpenOption.APPEND);
    } catch (IOException e) {
      Log.warn("cannot ask the ranks for a snapshot: " + e + ".");
    }
  }

  @Override
  public void close() {
    processes.close();
    // A process that hangs in the kernel outlives even SIGKILL.
    CompletableFuture.allOf(reports.toArray(CompletableFuture<?>[]::new))
        .orTimeout(1, TimeUnit.SECONDS)
        .exceptionally(stillRuns -> null)
        .join();
  }
}
