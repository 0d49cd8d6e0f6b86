package io.codaprof.internal.analysis;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a file of {@code coda analyze} says about itself. The names are part of the format. */
public final class Analysed {
  /** Its name in the folder of the logs. */
  public static final String FILE = "analysis.cubex";

  /** The version of these conventions. Having it makes a file an analysis. */
  public static final String MARK = "Coda::analysis";

  public static final String VERSION = "1";

  /** The size of the logs that were read, which grows while their job runs. */
  public static final String LOG_BYTES = MARK + ".log_bytes";

  /** On a partial analysis: a sentence on what the trace lacks. */
  public static final String LACKS = MARK + ".lacks";

  /** {@code up} or {@code down}, if the ranks work in turn as messages flow that way. */
  public static final String PIPELINE = MARK + ".pipeline";

  /** A JSON array of {@link Worst}. */
  public static final String WORST = MARK + ".worst";

  /** Stands for all delay costs in {@link Worst#metric}. */
  public static final String DELAY = "delay";

  public static final MetricDef CRITICAL_IMBALANCE =
      new MetricDef(
          "critical_path_imbalance",
          "Critical-path imbalance",
          "sec",
          "Time on the critical path beyond the mean rank's time without waiting",
          MetricDef.Kind.DOUBLE_SUM);

  public static final MetricDef COSTS_OF_WORK =
      new MetricDef(
          "work_delay_costs",
          "Delay costs of extra work",
          "sec",
          "The part of all delay costs that extra CPU time explains",
          MetricDef.Kind.DOUBLE_SUM);

  /**
   * The longest wait, or the costliest delay, of a call path.
   *
   * @param path the regions' names, from the root
   * @param seconds the wait, or all waiting that the delay caused through one rank
   */
  public record Worst(String metric, List<String> path, double seconds, Instance instance) {}

  private Analysed() {}

  public static boolean is(CubeFile file) {
    return VERSION.equals(file.attributes().get(MARK));
  }

  /** The folder with the logs of a profile's or an analysis's own run. */
  public static Optional<Path> traceFolder(CubeFile file) {
    if (is(file)) {
      return Optional.ofNullable(file.path().toAbsolutePath().getParent())
          .filter(folder -> isOf(file, logBytes(folder)));
    }
    return Optional.ofNullable(file.attributes().get(Attributes.RUN_ID))
        .filter(run -> run.matches("[\\w.-]+"))
        .map(run -> file.path().resolveSibling("trace-" + run))
        .filter(Files::isDirectory);
  }

  /** Logs of format 1 have no clock times, and so no analysis. A log's ninth byte is its format. */
  public static boolean isPossible(Path folder) {
    try (InputStream log = new FileInputStream(folder.resolve("0.codalog").toFile())) {
      log.skipNBytes(8);
      return log.read() > 1;
    } catch (IOException missingOrEmpty) {
      return false;
    }
  }

  /** Whether the analysis has read logs of this size. */
  public static boolean isOf(CubeFile analysis, long logBytes) {
    return Long.toString(logBytes).equals(analysis.attributes().get(LOG_BYTES));
  }

  public static long logBytes(Path folder) {
    File[] logs = folder.toFile().listFiles((parent, name) -> name.matches("\\d+\\.codalog"));
    return logs == null ? 0 : Stream.of(logs).mapToLong(File::length).sum();
  }

  public static String encode(List<Worst> worst) {
    return new Gson().toJson(worst);
  }

  public static List<Worst> worst(CubeFile analysis) {
    List<Worst> all = new ArrayList<>();
    try {
      // Gson's binding by reflection would take a tenth of a short report's time.
      String text = analysis.attributes().getOrDefault(WORST, "[]");
      for (JsonElement each : JsonParser.parseString(text).getAsJsonArray()) {
        all.add(decode(each.getAsJsonObject()));
      }
    } catch (RuntimeException edited) {
      return List.of();
    }
    return all;
  }

  private static Worst decode(JsonObject worst) {
    List<String> path = new ArrayList<>();
    for (JsonElement name : worst.getAsJsonArray("path")) {
      path.add(name.getAsString());
    }
    JsonObject at = worst.getAsJsonObject("instance");
    return new Worst(
        worst.get("metric").getAsString(),
        path,
        worst.get("seconds").getAsDouble(),
        new Instance(
            at.get("rank").getAsInt(),
            at.get("thread").getAsInt(),
            at.get("from").getAsLong(),
            at.get("to").getAsLong()));
  }
}
