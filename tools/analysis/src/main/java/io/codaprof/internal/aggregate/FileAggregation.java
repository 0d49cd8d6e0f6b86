package io.codaprof.internal.aggregate;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.aggregation.Reaggregation;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.finalization.Summary;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.reader.RowAccess;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends a file through the strategies and the pipeline of a live run. It reads as many processes at
 * a time as a budget allows, so memory follows the size of the result.
 */
public final class FileAggregation {
  /** What was written, and one line for each thing that the result does not have. */
  public record Result(Summary summary, List<String> remarks) {}

  private final CubeFile file;
  private final Aggregation strategy;
  private final Clustering clustering;
  private final KeptProcesses keeping;
  private final ImportedMetrics metrics;
  private final List<ImportedProcess> processes = new ArrayList<>();
  private final long[] threadCounts;
  private final Reaggregation change;

  /** Prepares an aggregation with the default settings for {@code cluster}. */
  public FileAggregation(CubeFile file, @Nullable Aggregation wanted, KeptProcesses keeping)
      throws IOException {
    this(file, wanted, Clustering.DEFAULT, keeping);
  }

  /**
   * Checks the file, and throws if the strategy or the selection needs more than it has.
   *
   * @param wanted the strategy, or null for the one that made the file
   */
  public FileAggregation(
      CubeFile file, @Nullable Aggregation wanted, Clustering clustering, KeptProcesses keeping)
      throws IOException {
    this.file = file;
    this.clustering = clustering;
    this.strategy = wanted != null ? wanted : storedStrategy();
    this.keeping = keeping;
    metrics = new ImportedMetrics(file);
    for (LocationGroup group : file.groups()) {
      ImportedProcess process = ImportedProcess.of(group);
      if (!process.threads().isEmpty()) {
        processes.add(process);
      }
    }
    if (metrics.sources.isEmpty() || processes.isEmpty() || file.roots().isEmpty()) {
      throw refusal("it has no thread, no call path or no metric that Coda can evaluate.");
    }
    if (!keeping.processes().isAll()) {
      requireSelectable();
    }
    threadCounts = threadCounts();
    boolean threadsApart = Arrays.stream(threadCounts).allMatch(count -> count == 1);
    try {
      change = Reaggregation.of(storedStrategy(), strategy, metrics.definitions, threadsApart);
    } catch (Reaggregation.UnfitException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  /** Writes the result to a file that does not exist yet. */
  public Result write(Path target, boolean compress, long budgetBytes, Progress progress)
      throws IOException {
    Map<String, String> attributes = new TreeMap<>(file.attributes());
    // These describe how the old file was laid out.
    attributes.keySet().removeIf(key -> key.matches("(?i)(cube|cluster).*"));
    clustering.restate(attributes, storedStrategy(), strategy);
    Map<String, String> faults = faults();
    faults.forEach((metric, fault) -> attributes.put(Inconsistency.MARK + metric, fault));
    ProfileTarget output = new ProfileTarget(target, strategy, compress, attributes);
    Outcome outcome = Finalization.write(aggregateAll(budgetBytes, progress), keeping, output);
    if (outcome.failure().isPresent()) {
      throw refusal(outcome.failure().get());
    }
    return new Result(outcome.summary().orElseThrow(), remarks(faults.keySet()));
  }

  /** Sums, and metrics that are no longer nested, would hide these. */
  private Map<String, String> faults() throws IOException {
    Map<String, String> faults = new TreeMap<>();
    for (Metric metric : metrics.sources) {
      Inconsistency.fault(file, metric).ifPresent(fault -> faults.put(metric.name(), fault));
    }
    return faults;
  }

  private List<RankProfile> aggregateAll(long budgetBytes, Progress progress) throws IOException {
    ImportedPaths tree = new ImportedPaths(file);
    ColumnReader reader = new ColumnReader(file, tree, metrics);
    List<RankProfile> result = new ArrayList<>();
    while (result.size() < processes.size()) {
      List<Location> batch = new ArrayList<>();
      int end = result.size();
      do {
        batch.addAll(processes.get(end++).threads());
      } while (end < processes.size() && batch.size() * reader.bytesPerLocation() < budgetBytes);
      Iterator<LocationValues> values = reader.read(batch).iterator();
      for (ImportedProcess process : processes.subList(result.size(), end)) {
        List<io.codaprof.internal.profile.ProfileLocation> locations = new ArrayList<>();
        for (Location thread : process.threads()) {
          locations.add(
              process.location(locations.size(), threadCounts[thread.id()], values.next()));
        }
        LocationGroup group = process.group();
        ProcessProfile stored =
            new ProcessProfile(metrics.definitions, tree.paths, locations, group.attributes());
        result.add(
            new RankProfile(group.rank(), process.systemPath(), change.apply(stored, clustering)));
      }
      progress.at(end, processes.size());
    }
    return result;
  }

  private void requireSelectable() throws CubeFileException {
    if (file.attributes().containsKey(Attributes.KEPT_PROCESSES)) {
      throw refusal(
          "some of its processes are sums already. Select from a file that has them all.");
    }
    if (metrics.indexOf(MetricDef.TIME.name()) < 0) {
      throw refusal("it has no metric 'time', by which processes are compared. Keep them all.");
    }
  }

  private Aggregation storedStrategy() throws CubeFileException {
    String keyword = file.attributes().getOrDefault(Attributes.AGGREGATION, "none");
    return Aggregation.named(keyword)
        .orElseThrow(() -> refusal("a newer Coda made it, under '" + keyword + "'. Use that one."));
  }

  /** Score-P's aggregated files tell their thread counts only through a metric. */
  private long[] threadCounts() throws IOException {
    long[] counts = file.locations().stream().mapToLong(Location::threads).toArray();
    Optional<Metric> counted = file.metric(MetricDef.NUM_THREADS.name());
    if (counted.isPresent()
        && counted.get().kind().isSum()
        && !file.attributes().containsKey(Attributes.FORMAT)) {
      RowAccess.sweep(
          file,
          counted.get(),
          Progress.NONE,
          (path, row) -> Arrays.setAll(counts, i -> Math.max(counts[i], (long) row[i])));
    }
    return counts;
  }

  private List<String> remarks(Set<String> inconsistent) throws CubeFileException {
    List<String> remarks = new ArrayList<>();
    Notices.of(file).forEach(remarks::add);
    if (!inconsistent.isEmpty()) {
      remarks.add(
          "The input is inconsistent in "
              + ShortNames.some(List.copyOf(inconsistent))
              + ", and so is the result");
    }
    if (strategy == Aggregation.CLUSTER && storedStrategy() == strategy) {
      remarks.add("The threads were clustered already, and their clusters stay as they are");
    }
    metrics.dropped.forEach(metric -> remarks.add("Dropped the metric " + metric));
    for (String name : change.lost(metrics.definitions)) {
      remarks.add(
          metrics.indexOf(name) >= 0
              ? "Dropped the metric " + name + " (only 'set' has tuples)"
              : "There is no metric " + name + ": the input does not tell which threads came");
    }
    int others =
        file.locations().size() - processes.stream().mapToInt(p -> p.threads().size()).sum();
    if (others > 0) {
      remarks.add("Dropped " + others + " location(s) that are not threads");
    }
    if (metrics.sources.stream().anyMatch(metric -> metric.parent().isPresent())) {
      remarks.add("Nested metrics now stand side by side; each still contains its former parts");
    }
    return remarks;
  }

  private CubeFileException refusal(String reason) {
    return new CubeFileException("cannot aggregate " + file.path() + ": " + reason);
  }
}
