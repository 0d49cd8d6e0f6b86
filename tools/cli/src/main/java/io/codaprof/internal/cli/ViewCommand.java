package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.Log;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.scaling.ScalingStudy;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.viewer.Export;
import io.codaprof.internal.viewer.Server;
import io.codaprof.internal.viewer.Subject;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "view",
    description = {
      "Shows a profile in the browser, compares two, or plots scaling.",
      "It serves on this machine only, until Ctrl-C."
    },
    footer = {
      "  coda view results",
      "  coda view results --source src",
      "  coda view before after",
      "  coda view --strong np1 np2 np4",
      "  coda view results --export results.html"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ViewCommand implements Callable<Integer> {
  private static final int LAST_PORT = 65_535;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A CUBE file or its directory; two to compare; or the runs of a scaling study.")
  List<Path> files;

  @Mixin ScalingOption scaling;

  private @Nullable ScalingStudy study;

  @Option(
      names = "--source",
      paramLabel = "DIR",
      description =
          "Show the source files that the profile names, from anywhere below this folder. An"
              + " exported page then holds them.")
  @Nullable Path sources;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Listen on this port (default: a free one).")
  int port;

  @Option(
      names = "--export",
      paramLabel = "PAGE",
      description =
          "Write one HTML page that works offline, with at most "
              + Export.LIMIT_MIB
              + " MiB of values.")
  @Nullable Path page;

  @Option(names = "--force", description = "Replace that page if it exists.")
  boolean force;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Failures.require(spec, port >= 0 && port <= LAST_PORT, "--port must be from 0 to " + LAST_PORT);
    Failures.require(
        spec, page == null || port == 0, "--export starts no server, so leave out --port");
    Failures.require(spec, page != null || !force, "--force needs --export");
    Failures.require(
        spec,
        sources == null || Files.isDirectory(sources),
        "--source needs the folder of the sources, and " + sources + " is no folder");
    OutputOption output = new OutputOption();
    output.file = page;
    output.force = force;
    try (CubeFile a = openFirst();
        CubeFile b = openSecond()) {
      if (study != null) {
        output.check(study.files());
      }
      output.check(a, b == null ? a : b);
      Stream.of(a, b).filter(Objects::nonNull).forEach(file -> Notices.of(file).forEach(Log::warn));
      if (page == null) {
        serve(a, b);
      } else {
        export(subject(a, b), output).forEach(Log::info);
      }
    }
    return ExitCode.OK;
  }

  private CubeFile openFirst() throws IOException {
    if (!scaling.isGiven() && files.size() <= 2) {
      return open(files.get(0));
    }
    study = scaling.study(spec, files);
    return CubeFile.open(study.largest());
  }

  private @Nullable CubeFile openSecond() throws IOException {
    return study == null && files.size() == 2 ? CubeFile.open(files.get(1)) : null;
  }

  private Subject reopen() throws IOException {
    CubeFile a = openFirst();
    CubeFile b = null;
    try {
      b = openSecond();
      return subject(a, b);
    } catch (IOException e) {
      a.close();
      if (b != null) {
        b.close();
      }
      throw e;
    }
  }

  /** A killed job may leave a trace and no profile. Its analysis then fills the trees. */
  private CubeFile open(Path path) throws IOException {
    try {
      return CubeFile.open(path);
    } catch (CubeFileException noProfile) {
      if (files.size() > 1 || Files.exists(path.resolve(ExperimentDirectory.PROFILE))) {
        throw noProfile;
      }
      Trace trace;
      try {
        trace = LatestTrace.open(path, "analyse");
      } catch (IOException noTrace) {
        noProfile.addSuppressed(noTrace);
        throw noProfile;
      }
      Log.info(noProfile.getMessage() + " Meanwhile, the trees show the analysis of its trace.");
      return CubeFile.open(AnalyzeCommand.upToDate(trace));
    }
  }

  static Subject read(CubeFile file) throws IOException {
    try (Terminal.ProgressBar bar = Terminal.progress("Reading")) {
      return Subject.of(file, bar);
    }
  }

  /** Returns what the page holds and lacks, in sentences. */
  static List<String> export(Subject subject, OutputOption output) throws IOException {
    List<String> notes = new ArrayList<>();
    try (Terminal.ProgressBar bar = Terminal.progress("Writing")) {
      output.write(out -> notes.addAll(Export.write(subject, out, bar)));
    }
    Path written = Objects.requireNonNull(output.file).toAbsolutePath().normalize();
    Log.info("Wrote %s. Open it in a browser: %s".formatted(output.file, written.toUri()));
    return notes;
  }

  private Subject subject(CubeFile a, @Nullable CubeFile b) throws IOException {
    Subject subject =
        b != null ? Subject.comparing(a, b) : page == null ? Subject.undiagnosed(a) : read(a);
    for (Path given : files) {
      subject.watch(Files.isDirectory(given) ? given.resolve(ExperimentDirectory.PROFILE) : given);
    }
    if (study != null) {
      subject.with(study);
    }
    return sources == null ? subject : subject.withSources(sources, b == null ? a : b);
  }

  private void serve(CubeFile a, @Nullable CubeFile b) throws IOException, InterruptedException {
    String title = Subject.title(a) + (b == null ? "" : " and " + Subject.title(b));
    try (Server server = Server.start(title, port)) {
      Log.info("Open this address in a browser. Ctrl-C ends the viewer.");
      OutputOption.print(out -> out.write(server.url() + "\n"));
      Log.info(
          "From another machine, first run there: ssh -N -L %1$s:127.0.0.1:%1$s %2$s@%3$s"
              .formatted(server.port(), System.getProperty("user.name"), hostName()));
      server.show(subject(a, b), this::reopen);
      new CountDownLatch(1).await();
    }
  }

  /** The kernel knows it without asking a name server, which may take long. */
  private static String hostName() {
    try {
      Path known = Path.of("/proc/sys/kernel/hostname");
      return Files.isReadable(known)
          ? Files.readAllLines(known).get(0)
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      return "THIS-HOST";
    }
  }
}
