package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.avail.EventListingMain;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Asks a JVM of its own which events a class exports. */
public final class EventListing {
  /** The time for the JVM to start and end, beyond the limit that it keeps itself. */
  private static final Duration MARGIN = Duration.ofSeconds(60);

  private EventListing() {}

  /** The text of the listing. The class path must hold Coda. */
  public static String of(List<Path> classPath, String className, Duration timeLimit)
      throws IOException, InterruptedException {
    try (ChildProcesses processes = new ChildProcesses()) {
      Path scratch = processes.privateDirectory();
      Path answer = scratch.resolve("answer");
      ProcessBuilder builder =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "--enable-native-access=ALL-UNNAMED",
                  // A class that also defines regions must leave no experiment directory behind.
                  "-Dcoda.experiment_directory=" + scratch.resolve("profile"),
                  "-cp",
                  Job.classPath(classPath),
                  EventListingMain.class.getName(),
                  answer.toString(),
                  className,
                  Long.toString(timeLimit.toSeconds()))
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.INHERIT);
      builder.environment().keySet().removeIf(name -> name.matches("(CODA|SCOREP)_.*"));
      Process jvm = processes.start(builder);
      jvm.getOutputStream().close();
      boolean ended = jvm.waitFor(timeLimit.plus(MARGIN).toSeconds(), TimeUnit.SECONDS);
      if (!ended || !Files.exists(answer) || Files.size(answer) == 0) {
        throw new LaunchException(
            "the JVM that initialized " + className + " gave no answer. Name another class.");
      } else if (jvm.exitValue() == EventListingMain.FAILED) {
        throw new LaunchException(Files.readString(answer));
      }
      return Files.readString(answer);
    }
  }
}
