package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.settings.SettingsException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    description =
        "Profiles a heat solver on MPJ Express and prints the result. The profile goes to"
            + " coda-demo unless you name a directory.",
    footer = {"  coda demo", "  coda demo --aggregation key -o demo-key"})
final class DemoCommand implements Callable<Integer> {
  private static final String SOLVER = "io.codaprof.examples.heat.HeatSolver";
  private static final int RANKS = 4;
  private static final int WORKERS = 4;

  @Mixin Profiling profiling = new Profiling();

  @Override
  public Integer call() throws SettingsException, InterruptedException {
    List<String> arguments = List.of("--threads", Integer.toString(WORKERS));
    Program solver = new Program(List.of(), List.of(Layout.find().examples()), SOLVER, arguments);
    Program measured = profiling.attachTo(solver, "coda-demo");
    Log.info(
        "solving the heat equation on %d ranks with %d workers each; worker-%d has most of the rows"
            .formatted(RANKS, WORKERS, WORKERS));
    return Profiling.run(measured, Device.MULTICORE, RANKS, 1);
  }
}
