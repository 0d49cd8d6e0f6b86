package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.LaunchMethod;
import io.codaprof.internal.cli.launcher.MachinesFile;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.cli.launcher.SlurmAllocation;
import io.codaprof.internal.cli.launcher.SshHosts;
import io.codaprof.internal.settings.SettingsException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    description = "Runs an MPJ Express program, here or on a cluster, and writes its profile.",
    customSynopsis = {
      "coda run -np N [OPTIONS] [JVM flags] [-cp PATH] MAIN [ARGUMENTS]",
      "       coda run -np N [OPTIONS] [JVM flags] -jar FILE [ARGUMENTS]",
      "       coda run --slurm|--hosts FILE [-np N] ..."
    },
    preprocessor = JavaWords.class,
    footer = {
      "  coda run -np 4 -cp classes org.example.Main input.txt",
      "  coda run -np 8 --device hybdev --jvms 2 -o results -Xmx2g -jar app.jar",
      "  coda run --slurm -o run -cp app.jar Main"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "-np",
      paramLabel = "N",
      description = "The number of ranks. Default: Slurm's tasks, or the lines of --hosts.")
  @Nullable Integer ranks;

  @Option(names = "--slurm", description = "Run on the nodes of this Slurm job, through srun.")
  boolean slurm;

  @Option(
      names = "--hosts",
      paramLabel = "FILE",
      description = "Run over ssh on these hosts, one on each line.")
  @Nullable Path hosts;

  @Option(
      names = {"--device", "-dev"},
      paramLabel = "D",
      description =
          "multicore (one JVM; the default), niodev (a JVM for each rank; the default on a"
              + " cluster), hybdev (several JVMs with several ranks each) or native (through mpirun).")
  @Nullable Device device;

  @Option(
      names = "--jvms",
      paramLabel = "N",
      description = "The JVMs on hybdev. Default: 2, or one for each node.")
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

  /** How many ranks run in how many JVMs, and what starts those. */
  record RankLayout(Device device, int ranks, int jvms, LaunchMethod method) {}

  @Override
  public Integer call() throws SettingsException, InterruptedException, IOException {
    RankLayout layout = layout();
    String now =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss"));
    boolean onNode = !layout.method().usesNetwork() || System.getenv("SLURMD_NODENAME") != null;
    Program program = profiling.attachTo(program(), "coda-" + now, onNode);
    return Profiling.run(program, layout.device(), layout.ranks(), layout.jvms(), layout.method());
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

  RankLayout layout() throws IOException {
    Failures.require(spec, !slurm || hosts == null, "Use --slurm or --hosts, not both");
    Failures.require(spec, ranks == null || ranks >= 1, "-np must be at least 1, not " + ranks);
    int nodes = SlurmAllocation.nodes(System.getenv());
    if (slurm) {
      SlurmAllocation allocation = SlurmAllocation.of(System.getenv());
      return onCluster(allocation, allocation.tasks(), nodes);
    } else if (hosts != null) {
      SshHosts listed = new SshHosts(MachinesFile.read(hosts));
      return onCluster(listed, listed.lines().size(), listed.count());
    }
    Failures.require(spec, ranks != null, "Give the number of ranks with -np");
    if (nodes > 1) {
      Log.warn(
          "this Slurm job has %s nodes, but all ranks stay on this one. Add --slurm to use them all."
              .formatted(nodes));
    }
    int count = Objects.requireNonNull(ranks);
    Device chosen = Objects.requireNonNullElse(device, Device.MULTICORE);
    return new RankLayout(chosen, count, jvmCount(chosen, count, 2), LaunchMethod.LOCAL);
  }

  private RankLayout onCluster(LaunchMethod method, int places, int nodes) {
    Device chosen = Objects.requireNonNullElse(device, Device.NIODEV);
    Failures.require(
        spec,
        chosen != Device.MULTICORE,
        "multicore stays in one JVM; use niodev or hybdev on a cluster");
    int count = Objects.requireNonNullElse(ranks, places);
    return new RankLayout(chosen, count, jvmCount(chosen, count, nodes), method);
  }

  private int jvmCount(Device device, int ranks, int usualOnHybdev) {
    if (jvms != null) {
      Failures.require(spec, device == Device.HYBDEV, "--jvms needs --device hybdev");
      Failures.require(
          spec, jvms >= 1 && jvms <= ranks, "--jvms must be from 1 to " + ranks + ", not " + jvms);
      return jvms;
    }
    return switch (device) {
      case MULTICORE -> 1;
      case NIODEV, NATIVE -> ranks;
      case HYBDEV -> Math.min(usualOnHybdev, ranks);
    };
  }
}
