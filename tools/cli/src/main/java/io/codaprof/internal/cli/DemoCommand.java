package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.LaunchMethod;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.SettingsException;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.viewer.Export;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    description =
        "Traces a heat solver on MPJ Express, and writes a page for the browser. Both go to"
            + " coda-demo unless you name a directory.",
    footer = {"  coda demo", "  coda demo --aggregation key -o demo-key"})
final class DemoCommand implements Callable<Integer> {
  private static final String SOLVER = "io.codaprof.examples.heat.HeatSolver";
  private static final int RANKS = 4;
  private static final int WORKERS = 4;

  @Mixin Profiling profiling = new Profiling();

  @Override
  public Integer call() throws SettingsException, IOException, InterruptedException {
    List<String> arguments = List.of("--threads", Integer.toString(WORKERS));
    Program solver =
        new Program(List.of(), List.of(Installation.find().examples()), SOLVER, arguments);
    profiling.trace |= !profiling.noAgent && System.getenv("CODA_TRACE") == null;
    Program measured = profiling.attachTo(solver, "coda-demo", true);
    Log.info(
        "solving the heat equation on %d ranks with %d workers each; worker-%d has most of the rows"
            .formatted(RANKS, WORKERS, WORKERS));
    int status = Profiling.run(measured, Device.MULTICORE, RANKS, 1, LaunchMethod.LOCAL);
    if (status == 0 && !Profiling.isOff(measured)) {
      Path directory = Path.of(setting(measured, Setting.EXPERIMENT_DIRECTORY));
      String runId = setting(measured, Setting.RUN_ID);
      Path logs = Trace.folderOf(directory, runId);
      if (Files.isDirectory(logs)) {
        AnalyzeCommand.upToDate(Trace.open(logs));
        Log.info("For the run's timeline: coda view " + directory);
      }
      writePage(directory, runId);
    }
    return status;
  }

  /** A rerun replaces the demo's own page, and no other file. */
  private static void writePage(Path directory, String runId) throws IOException {
    Path profile = directory.resolve(ExperimentDirectory.PROFILE);
    if (!Files.exists(profile)) {
      return; // The ranks have said why.
    }
    Path here = Path.of("").toAbsolutePath();
    Path shown = directory.startsWith(here) ? here.relativize(directory) : directory;
    Path page = shown.resolve("demo.html");
    for (int n = 2; Files.exists(page, LinkOption.NOFOLLOW_LINKS) && !Export.isPage(page); n++) {
      page = shown.resolve("demo-" + n + ".html");
    }
    OutputOption output = new OutputOption();
    output.file = page;
    output.force = Export.isPage(page);
    try (CubeFile file = CubeFile.open(profile)) {
      if (runId.equals(file.attributes().get(Attributes.RUN_ID))) {
        ViewCommand.export(ViewCommand.read(file), output);
      }
    }
  }

  private static String setting(Program measured, Setting<?> setting) {
    return Objects.requireNonNull(Profiling.properties(measured).get(setting.property()));
  }
}
