package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.predict.calibrate.TracedRun;
import io.codaprof.internal.predict.links.Utilisation;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.predict.output.Overview;
import io.codaprof.internal.predict.output.PredictionFile;
import io.codaprof.internal.predict.output.Reliability;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "predict",
    description = "Replays a traced run on a machine that you describe, into a CUBE file.",
    footer = {
      "  coda predict results --machine torus.toml -o torus.cubex",
      "  coda predict results --machine torus.toml -o torus.cubex --plot links.svg",
      "  coda predict results --machine torus.toml -o torus.cubex --format json",
      "  coda predict --calibrate --device niodev -o here.toml"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PredictCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "The experiment directory of a traced run, or one trace-* folder.")
  @Nullable Path directory;

  @Option(names = "--machine", paramLabel = "FILE", description = "The machine to predict for.")
  @Nullable Path machineFile;

  @Mixin OutputOption output;

  @Option(
      names = "--plot",
      paramLabel = "FILE.svg",
      description = "Also plot how busy the links of the network are.")
  @Nullable Path plotFile;

  @Option(
      names = "--ignore-threads",
      description = "Predict even if much work ran on threads that no rank waits for.")
  boolean ignoreThreads;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What is printed: text (the default) or json.")
  ReportCommand.Format format = ReportCommand.Format.TEXT;

  @Option(names = "--calibrate", description = "Instead, measure this machine into a machine file.")
  boolean calibrate;

  @Option(
      names = {"--device", "-dev"},
      paramLabel = "D",
      description =
          "The device to calibrate on: multicore (the default), niodev, hybdev or native.")
  @Nullable Device device;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (calibrate) {
      Failures.require(
          spec,
          directory == null
              && machineFile == null
              && plotFile == null
              && !ignoreThreads
              && format == ReportCommand.Format.TEXT,
          "--calibrate takes only --device, -o and --force. Predict in a second command");
      Calibrator.run(device == null ? Device.MULTICORE : device, output);
      return ExitCode.OK;
    }
    Failures.require(spec, format != ReportCommand.Format.CSV, "--format must be text or json");
    Failures.require(spec, device == null, "--device needs --calibrate");
    Failures.require(spec, directory != null, "Missing DIR, the directory of a traced run");
    Failures.require(spec, machineFile != null, "Missing --machine, the machine to predict for");
    Failures.require(spec, output.file != null, "Missing -o, the .cubex file to write");
    Failures.require(
        spec,
        String.valueOf(output.file).endsWith(".cubex"),
        "-o writes a CUBE file, so its name must end in .cubex");
    Failures.require(
        spec,
        plotFile == null || plotFile.toString().endsWith(".svg"),
        "--plot writes an SVG file, so its name must end in .svg");
    predict(
        Objects.requireNonNull(directory),
        Objects.requireNonNull(machineFile),
        Objects.requireNonNull(output.file));
    return ExitCode.OK;
  }

  private void predict(Path logs, Path description, Path target) throws IOException {
    MachineFile.Described described = MachineFile.readDescribed(description);
    Machine machine = described.machine();
    Trace trace = LatestTrace.open(logs, "replay");
    OutputOption plot = new OutputOption();
    plot.file = plotFile;
    plot.force = output.force;
    output.check(List.of(description));
    plot.check(List.of(description));
    if (plotFile != null
        && Utilisation.of(machine.wiring().connect(trace.header().ranks()), 0).isEmpty()) {
      throw new IOException(
          description
              + " has a network without links, so there are none to plot."
              + " Give it the topology of a mesh, torus or fat tree, or leave out --plot.");
    }
    Path scratch = target.toAbsolutePath().resolveSibling(".");
    Prediction prediction;
    try (Terminal.ProgressBar bar = Terminal.progress("Replaying")) {
      prediction =
          Replay.run(trace, plotFile == null ? machine : machine.withLinkHistory(), scratch, bar);
    }
    Reliability reliability;
    try (Terminal.ProgressBar bar = Terminal.progress("Checking")) {
      reliability = new Reliability(prediction, TracedRun.of(trace, scratch, bar));
    }
    List<String> warnings = judge(prediction, reliability, machine);
    warnings.forEach(Log::warn);
    if (trace.otherRuns() > 0) {
      Log.info(
          "Using %s, and passing over the logs of %s. To replay another, name its folder."
              .formatted(trace.folder(), NumberText.count(trace.otherRuns(), "earlier run")));
    }
    PredictionFile file =
        new PredictionFile(prediction, reliability, trace, machine.name(), described.text());
    output.create(
        temporary -> {
          file.write(temporary);
          return temporary;
        });
    if (plotFile != null) {
      Utilisation links = Utilisation.of(prediction.network(), prediction.seconds()).orElseThrow();
      plot.write(out -> out.write(links.plot(machine.name())));
    }
    try (CubeFile written = CubeFile.open(target)) {
      if (format == ReportCommand.Format.JSON) {
        OutputOption.print(Overview.json(prediction, reliability, written, warnings)::write);
      } else {
        String text = String.join("\n", Overview.lines(prediction, reliability, written)) + "\n";
        OutputOption.print(out -> out.write(text));
      }
    }
    Log.info("Wrote " + target + (plotFile == null ? "" : " and " + plotFile));
  }

  /** Returns the warnings. */
  private List<String> judge(Prediction prediction, Reliability reliability, Machine machine)
      throws IOException {
    if (!ignoreThreads) {
      reliability.leftOut().requireLittleOnOtherThreads();
    }
    Set<RegionDef> regions = new HashSet<>();
    prediction.ranks().forEach(rank -> regions.addAll(rank.paths().regions()));
    List<String> warnings = new ArrayList<>(reliability.warnings());
    warnings.addAll(machine.processors().warnings(regions));
    return warnings;
  }
}
