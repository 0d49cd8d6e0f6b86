package io.codaprof.internal.predict.calibrate;

import static java.util.stream.Collectors.joining;

import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.predict.machine.MachineFile;
import java.util.List;
import java.util.Locale;

/** A calibration as a machine file, with comments for whoever edits it. */
public final class MachineText {
  private MachineText() {}

  /** The remarks go on top, each on one line. */
  public static String of(Calibration fit, String device, int cores, List<String> remarks) {
    String line =
        "latency = \"%s\"\nbandwidth = \"%s\""
            .formatted(micros(fit.line().latency()), rate(fit.line().bandwidth()));
    return remarks.stream().map(remark -> "# " + remark + "\n").collect(joining())
        + """
        format = %s
        name = "calibrated on %s"

        # What a core spends on each message that it sends or receives.
        overhead = "%s"
        # The largest message that leaves before its receive is posted.
        eager_limit = %s
        # The cores that were available. Further ranks go to further such nodes.
        ranks_per_node = %s

        [processors]
        # Not measured: 1 means the cores that ran the trace, so this machine if you trace here.
        speed = 1

        # Between two ranks on this machine. Half a round trip, in microseconds:
        #      bytes   measured   replayed
        %s
        [node]
        %s

        # Not measured: one machine cannot know the network between nodes.
        # These repeat [node]. Put in the figures of your network.
        [network]
        topology = "simple"
        %s
        """
            .formatted(
                MachineFile.FORMAT,
                device,
                micros(fit.overhead()),
                eagerLimit(fit),
                cores,
                table(fit),
                line,
                line);
  }

  /** The parameters in one line. */
  public static String summary(Calibration fit) {
    return "overhead %s, latency %s, bandwidth %s, eager limit %s"
        .formatted(
            micros(fit.overhead()),
            micros(fit.line().latency()),
            rate(fit.line().bandwidth()),
            eagerLimit(fit).replace("\"", ""));
  }

  private static String table(Calibration fit) {
    return fit.measured().oneWay().entrySet().stream()
        .map(
            each ->
                String.format(
                    Locale.ROOT,
                    "# %10d %10.1f %10.1f",
                    each.getKey(),
                    1e6 * each.getValue(),
                    1e6 * fit.oneWay(each.getKey())))
        .collect(joining("\n"));
  }

  private static String eagerLimit(Calibration fit) {
    long limit = fit.measured().eagerLimit();
    return "\""
        + (limit < 0 ? "none" : limit == Long.MAX_VALUE ? "unlimited" : limit + " B")
        + "\"";
  }

  private static String micros(double seconds) {
    return NumberText.threeDigits(seconds * 1e6) + " us";
  }

  private static String rate(double bytesPerSecond) {
    return NumberText.threeDigits(bytesPerSecond / 1e9) + " GB/s";
  }
}
