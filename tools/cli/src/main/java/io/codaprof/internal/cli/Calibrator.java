package io.codaprof.internal.cli;

import com.sun.management.OperatingSystemMXBean;
import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.Job;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.Launcher;
import io.codaprof.internal.cli.launcher.Program;
import io.codaprof.internal.predict.calibrate.Calibration;
import io.codaprof.internal.predict.calibrate.MachineText;
import io.codaprof.internal.predict.calibrate.Timings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** {@code coda predict --calibrate}: measures this machine into a machine file. */
final class Calibrator {
  private static final String PING_PONG = "io.codaprof.examples.pingpong.PingPong";
  private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
  private static final Duration LOAD_SAMPLE = Duration.ofMillis(400);
  private static final double BUSY_SHARE = 0.25;

  private Calibrator() {}

  static void run(Device device, OutputOption output) throws IOException, InterruptedException {
    output.check();
    int cores = Runtime.getRuntime().availableProcessors();
    List<String> remarks = new ArrayList<>();
    remarks.add(
        "Measured by coda predict --calibrate on %s, with two ranks on MPJ's %s device."
            .formatted(LocalDate.now(ZoneId.systemDefault()), device));
    if (device == Device.HYBDEV) {
      remarks.add("Each had its own JVM. For ranks that share one, calibrate on multicore.");
    }
    Log.info("Measuring messages between two ranks on " + device);
    double loadBefore = loadOfOthers();
    Timings timings = measure(device);
    for (String doubt : doubts(cores, Math.max(loadBefore, loadOfOthers()))) {
      Log.warn(doubt);
      remarks.add("Warning: " + doubt);
    }
    Calibration fit = Calibration.fit(timings);
    output.write(out -> out.write(MachineText.of(fit, device.toString(), cores, remarks)));
    Log.info("Found " + MachineText.summary(fit));
    Log.info(
        "A replay gives back the measured times within %s%%. The network between nodes is not measured."
            .formatted((long) Math.ceil(100 * fit.largestError())));
    if (output.file != null) {
      Log.info("Wrote " + output.file);
    }
  }

  private static List<String> doubts(int cores, double load) {
    List<String> doubts = new ArrayList<>();
    if (cores < 2) {
      doubts.add(
          "only one core is available, so the two ranks take turns. Calibrate on two or more.");
    }
    if (load > BUSY_SHARE) {
      doubts.add(
          "the machine is busy: other programs use %s%% of its cores. Calibrate when it is idle."
              .formatted(Math.round(100 * load)));
    }
    return doubts;
  }

  /** The share of the cores that other processes use now, or 0 if the JVM cannot tell. */
  private static double loadOfOthers() throws InterruptedException {
    if (!(ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system)) {
      return 0;
    }
    // Each reading covers the time since the one before.
    system.getCpuLoad();
    system.getProcessCpuLoad();
    Thread.sleep(LOAD_SAMPLE.toMillis());
    return Math.max(0, system.getCpuLoad() - Math.max(0, system.getProcessCpuLoad()));
  }

  private static Timings measure(Device device) throws IOException, InterruptedException {
    Path result = Files.createTempFile("coda-calibration", ".txt");
    result.toFile().deleteOnExit();
    Program program =
        new Program(
            List.of(),
            List.of(Installation.find().examples()),
            PING_PONG,
            List.of(result.toString()));
    Job job = Profiling.job(program, device, 2, device == Device.MULTICORE ? 1 : 2);
    if (Launcher.runWithin(TIME_LIMIT, job) != 0) {
      throw new LaunchException(
          "the calibration failed, and nothing was written. Check that coda demo works here.");
    }
    return Timings.parse(Files.readAllLines(result));
  }
}
