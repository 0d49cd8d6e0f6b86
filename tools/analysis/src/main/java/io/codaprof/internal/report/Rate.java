package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.reader.PathSums;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One hardware counter divided by another, such as instructions per cycle. */
public record Rate(String label, Counter numerator, Counter denominator) {
  /** A counter's metric, with its sums over the locations. */
  public record Counter(String name, OwnValues values) {}

  private static final String IPC = "instructions per cycle";

  /** The label, and then pairs of counters, of which the first that the file has counts. */
  private static final List<String> KNOWN =
      List.of(
          IPC + ": TOT_INS/TOT_CYC INSTRUCTIONS/CYCLES INSTRUCTIONS/CPU_CYCLES",
          "L1 miss rate: L1_TCM/L1_TCA",
          "L1 data miss rate: L1_DCM/L1_DCA L1_DCM/LST_INS",
          "L1 load miss rate: L1_LDM/LD_INS L1_DCACHE_LOAD_MISSES/L1_DCACHE_LOADS",
          "L1 instruction miss rate: L1_ICM/L1_ICA L1_ICACHE_LOAD_MISSES/L1_ICACHE_LOADS",
          "L2 miss rate: L2_TCM/L2_TCA L2_TCM/L1_TCM",
          "L2 data miss rate: L2_DCM/L2_DCA L2_DCM/L1_DCM",
          "L2 instruction miss rate: L2_ICM/L2_ICA L2_ICM/L1_ICM",
          "L3 miss rate: L3_TCM/L3_TCA L3_TCM/L2_TCM",
          "L3 data miss rate: L3_DCM/L3_DCA L3_DCM/L2_DCM",
          "cache miss rate: CACHE_MISSES/CACHE_REFERENCES LLC_LOAD_MISSES/LLC_LOADS",
          "TLB data miss rate: TLB_DM/LST_INS DTLB_LOAD_MISSES/DTLB_LOADS",
          "branch miss rate: BR_MSP/BR_CN BR_MSP/BR_INS BRANCH_MISSES/BRANCHES"
              + " BRANCH_MISSES/BRANCH_INSTRUCTIONS");

  /** The rates of which the file has both counters, with the same qualifiers. */
  public static List<Rate> in(CubeFile file) throws IOException {
    Map<String, Metric> counters = new LinkedHashMap<>();
    for (Metric metric : file.metrics()) {
      if (ReportMetrics.mayBeCount(metric) && PathSums.isSummable(metric)) {
        String name = metric.name().toUpperCase(Locale.ROOT).replace('-', '_');
        counters.putIfAbsent(name.replaceFirst("^(PAPI_|PERF::)(PERF_COUNT_HW_)?", ""), metric);
      }
    }
    List<Rate> rates = new ArrayList<>();
    for (String known : KNOWN) {
      String[] labelAndPairs = known.split(": ", 2);
      List<Metric> pair = firstPair(labelAndPairs[1], counters);
      if (!pair.isEmpty()) {
        rates.add(new Rate(labelAndPairs[0], read(file, pair.get(0)), read(file, pair.get(1))));
      }
    }
    return rates;
  }

  private static List<Metric> firstPair(String pairs, Map<String, Metric> counters) {
    for (String pair : pairs.split(" ", -1)) {
      String[] names = pair.split("/", 2);
      for (Map.Entry<String, Metric> above : counters.entrySet()) {
        if ((above.getKey() + ":").startsWith(names[0] + ":")) {
          Metric below = counters.get(names[1] + above.getKey().substring(names[0].length()));
          if (below != null) {
            return List.of(above.getValue(), below);
          }
        }
      }
    }
    return List.of();
  }

  private static Counter read(CubeFile file, Metric metric) throws IOException {
    return new Counter(metric.name(), new OwnValues(file, metric, Progress.NONE));
  }

  /** The name in CSV and JSON. */
  public String key() {
    return label.toLowerCase(Locale.ROOT).replace(' ', '_');
  }

  public boolean isShare() {
    return !label.equals(IPC);
  }

  /** The ratio of the sums over these call paths and all threads; NaN if the divisor is 0. */
  public double of(List<CallPath> paths) {
    double divisor = denominator.values.of(paths);
    return divisor > 0 ? numerator.values.of(paths) / divisor : Double.NaN;
  }
}
