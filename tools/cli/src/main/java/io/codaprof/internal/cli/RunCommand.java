package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.settings.SettingsException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "run",
    description = "Runs an MPJ Express program on this machine and writes its profile.",
    customSynopsis = {
      "coda run -np N [OPTIONS] [JVM flags] [-cp PATH] MAIN [ARGUMENTS]",
      "       coda run -np N [OPTIONS] [JVM flags] -jar FILE [ARGUMENTS]"
    },
    preprocessor = JavaWords.class,
    footer = {
      "  coda run -np 4 -cp classes org.example.Main input.txt",
      "  coda run -np 8 --device hybdev --jvms 2 -o results -Xmx2g -jar app.jar"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "-np", paramLabel = "N", required = true, description = "The number of ranks.")
  int ranks;

  @Option(
      names = {"--device", "-dev"},
      paramLabel = "D",
      description =
          "multicore (one JVM; the default), niodev (a JVM for each rank) or hybdev (several JVMs"
              + " with several ranks each).")
  Device device = Device.MULTICORE;

  @Option(names = "--jvms", paramLabel = "N", description = "The JVMs on hybdev. Default: 2.")
  @Nullable Integer jvms;

  @Mixin Profiling profiling = new Profiling();

  @Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      description =
          "The program's class path; Coda adds itself and MPJ. Default: $CLASSPATH or '.'.")
  @Nullable String classPath;

  @Option(
      names = JavaWords.JAR,
      paramLabel = "FILE",
      description = "An executable jar. All that follows it goes to the program.")
  @Nullable Path jar;

  /** The flags for the ranks' JVMs. Filled by {@link JavaWords}. */
  final List<String> jvmFlags = new ArrayList<>();

  /** The main class, unless there is a jar, and the arguments. Filled by {@link JavaWords}. */
  final List<String> programWords = new ArrayList<>();

  @Override
  public Integer call() throws SettingsException, InterruptedException {
    int jvmCount = jvmCount();
    String now =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss"));
    return Profiling.run(profiling.attachTo(program(), "coda-" + now), device, ranks, jvmCount);
  }

  static Device device(String name) {
    for (Device each : Device.values()) {
      if (each.name().equalsIgnoreCase(name.strip())) {
        return each;
      }
    }
    throw new TypeConversionException("'" + name + "' is not one of " + List.of(Device.values()));
  }

  Program program() {
    if (jar != null) {
      List<Path> more = classPath == null ? List.of() : Program.parseClassPath(classPath);
      return Program.ofJar(jvmFlags, jar, more, programWords);
    }
    Failures.require(spec, !programWords.isEmpty(), "Name the main class, or a jar with -jar");
    String path = classPath != null ? classPath : System.getenv().getOrDefault("CLASSPATH", "");
    return new Program(
        jvmFlags,
        Program.parseClassPath(path),
        programWords.get(0),
        programWords.subList(1, programWords.size()));
  }

  int jvmCount() {
    Failures.require(spec, ranks >= 1, "-np must be at least 1, not " + ranks);
    if (jvms != null) {
      Failures.require(spec, device == Device.HYBDEV, "--jvms needs --device hybdev");
      Failures.require(
          spec, jvms >= 1 && jvms <= ranks, "--jvms must be from 1 to " + ranks + ", not " + jvms);
      return jvms;
    }
    return switch (device) {
      case MULTICORE -> 1;
      case NIODEV -> ranks;
      case HYBDEV -> Math.min(2, ranks);
    };
  }
}
