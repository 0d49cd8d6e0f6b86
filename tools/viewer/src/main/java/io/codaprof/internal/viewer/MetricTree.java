package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.MixedCaptures;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.WaitSplit;
import io.codaprof.internal.viewer.FileJson.MetricInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The metrics that the viewer offers for a file: its own, and the parts of time. */
final class MetricTree {
  private static final long BYTES_FOR_ALL = 192L << 20;
  private static final long BYTES_FOR_ONE = 48L << 20;

  /** The estimates that divide time by what a thread was doing. */
  private static final List<String> STATES =
      Stream.of(
              Inferred.CPU_TIME,
              Inferred.RUNNABLE_TIME,
              Inferred.BLOCKED_TIME,
              Inferred.WAITING_TIME,
              Inferred.GC_TIME)
          .map(MetricDef::name)
          .toList();

  private static final String BY_STATE = "time_by_state";

  final List<MetricInfo> infos = new ArrayList<>();

  /** The values of each metric by index. Unsupported metrics have none. */
  final Map<Integer, MetricValues> values = new TreeMap<>();

  private final Map<Metric, Integer> indexOf = new HashMap<>();
  private final Map<Metric, StoredValues> stored = new HashMap<>();
  private final CubeFile file;

  MetricTree(CubeFile file) {
    this.file = file;
    long filled =
        file.metrics().stream().filter(metric -> !RowAccess.isEmpty(file, metric)).count();
    long budget = Math.min(BYTES_FOR_ONE, BYTES_FOR_ALL / Math.max(1, filled));
    List<CallPath> preOrder = Trees.preOrder(file.roots());
    List<Metric> states =
        STATES.stream()
            .flatMap(name -> file.metric(name).stream())
            .filter(this::isEstimate)
            .toList();
    boolean splitsTime = file.metric("time").filter(MetricTree::isUnsplitTime).isPresent();
    List<Metric> ofMpi = splitsTime ? WaitSplit.in(file) : List.of();
    for (Metric metric : file.metrics()) {
      if (states.contains(metric) || ofMpi.contains(metric)) {
        continue;
      }
      int index = infos.size();
      indexOf.put(metric, index);
      infos.add(describe(metric, metric.parent().map(indexOf::get).orElse(FileJson.NO_PARENT)));
      if (metric.problem().isPresent()) {
        continue;
      }
      boolean split = isUnsplitTime(metric);
      Map<Activity, List<CallPath>> parts = split ? byActivity(preOrder) : Map.of();
      List<CallPath> order =
          split ? parts.values().stream().flatMap(List::stream).toList() : preOrder;
      StoredValues whole = new StoredValues(file, metric, order, budget);
      stored.put(metric, whole);
      values.put(index, whole);
      Optional<MetricValues> stopped = split ? stopped(metric, order, budget) : Optional.empty();
      parts.forEach(
          (activity, paths) -> {
            int part = infos.size();
            addPart(index, activity, part(whole, stopped, activity, paths));
            if (activity == Activity.MPI) {
              ofMpi.forEach(each -> addStored(each, part, preOrder, budget));
            }
          });
    }
    if (!states.isEmpty()) {
      addStates(states, preOrder, budget);
    }
  }

  /** They get a root of their own, since they divide the same time as the parts of time do. */
  private void addStates(List<Metric> states, List<CallPath> preOrder, long budget) {
    int root = infos.size();
    String meaning = "Estimate: time by what the threads were doing. Short call paths have none";
    infos.add(
        new MetricInfo(
            freeName(BY_STATE),
            "Time by state",
            "sec",
            meaning,
            "real",
            FileJson.NO_PARENT,
            true,
            false,
            BY_STATE,
            null));
    List<MetricValues> parts = new ArrayList<>();
    for (Metric state : states) {
      parts.add(addStored(state, root, preOrder, budget));
    }
    values.put(root, new MetricSum(parts, List.of()));
  }

  private StoredValues addStored(Metric metric, int parent, List<CallPath> order, long budget) {
    StoredValues part = new StoredValues(file, metric, order, budget);
    stored.put(metric, part);
    values.put(infos.size(), part);
    infos.add(describe(metric, parent));
    return part;
  }

  /** A file that splits time itself knows better. */
  private static boolean isUnsplitTime(Metric metric) {
    return ReportMetrics.isTime(metric) && metric.kind().isSum() && metric.children().isEmpty();
  }

  private boolean isEstimate(Metric metric) {
    return (MetricDef.indexOf(Inferred.ESTIMATES, metric.name()) >= 0
            || MetricDef.indexOf(WaitStates.METRICS, metric.name()) >= 0)
        && metric.kind().isSum()
        && file.attributes().containsKey(Attributes.FORMAT);
  }

  StoredValues stored(Metric metric) {
    return Objects.requireNonNull(stored.get(metric));
  }

  private static Map<Activity, List<CallPath>> byActivity(List<CallPath> paths) {
    Map<Activity, List<CallPath>> parts = new TreeMap<>();
    Stream.of(Activity.COMPUTATION, Activity.MPI, Activity.WAITING)
        .forEach(always -> parts.put(always, new ArrayList<>()));
    Map<CodeRegion, Activity> known = new HashMap<>();
    for (CallPath path : paths) {
      parts
          .computeIfAbsent(
              known.computeIfAbsent(path.region(), Activity::of), unused -> new ArrayList<>())
          .add(path);
    }
    return parts;
  }

  /** The pauses and waits that sampling found within work, which a report counts as waiting. */
  private Optional<MetricValues> stopped(Metric time, List<CallPath> order, long budget) {
    if (!Estimates.areIn(file)) {
      return Optional.empty();
    }
    Estimates estimates = new Estimates(file, Scope.all(file));
    StoredValues.Derivation stopped =
        (path, row) -> {
          Activity activity = Activity.of(path.region());
          return activity.isWork()
              ? estimates.stopped(path, activity, row)
              : new double[row.length];
        };
    return Optional.of(new StoredValues(file, time, order, budget, stopped));
  }

  private static MetricValues part(
      MetricValues time, Optional<MetricValues> stopped, Activity activity, List<CallPath> paths) {
    BitSet members = new BitSet();
    paths.forEach(path -> members.set(path.id()));
    MetricValues own = new MetricPart(time, members);
    if (stopped.isPresent() && activity == Activity.WAITING) {
      return new MetricSum(List.of(own, stopped.get()), List.of());
    }
    return stopped.isPresent() && activity.isWork()
        ? new MetricSum(List.of(own), List.of(new MetricPart(stopped.get(), members)))
        : own;
  }

  private void addPart(int parent, Activity activity, MetricValues numbers) {
    MetricInfo time = infos.get(parent);
    String name = "time_" + activity.name().toLowerCase(Locale.ROOT);
    while (file.metric(name).isPresent()) {
      name += "_";
    }
    String label = activity.label();
    String displayName = Character.toUpperCase(label.charAt(0)) + label.substring(1);
    values.put(infos.size(), numbers);
    infos.add(
        new MetricInfo(
            name,
            displayName,
            time.unit(),
            meaning(activity),
            time.kind(),
            parent,
            true,
            false,
            null,
            null));
  }

  private static String meaning(Activity activity) {
    return switch (activity) {
      case STARTUP -> "Time in MPI_Init, and in class loading that sampling found";
      case COMPUTATION -> "Time outside of MPI, waiting and I/O";
      case MPI -> "Time in MPI calls after start-up, including the wait for other ranks";
      case WAITING ->
          "Time that threads wait outside of MPI, and the pauses that sampling found in work";
      case IO -> "Time in input and output";
    };
  }

  private MetricInfo describe(Metric metric, int parent) {
    Metric.Kind shown = RowMerge.of(metric).kind();
    String kind =
        switch (shown) {
          case INTEGER_SUM -> "integer";
          case REAL_SUM -> "real";
          default -> shown.name().toLowerCase(Locale.ROOT);
        };
    String name = freeName(metric.name());
    String estimate = !isEstimate(metric) ? null : STATES.contains(metric.name()) ? BY_STATE : name;
    if (estimate != null && MetricDef.indexOf(WaitSplit.PARTS, metric.name()) >= 0) {
      estimate = "time_in_mpi";
    }
    boolean alongTree =
        (!metric.kind().isSum() || PathSums.isSummable(metric))
            && !MixedCaptures.areIn(metric, file.callPaths());
    boolean signed = ReportMetrics.areDifferences(file);
    return new MetricInfo(
        name,
        ReportMetrics.title(metric),
        metric.unit(),
        metric.description(),
        kind,
        parent,
        alongTree,
        signed,
        estimate,
        metric.problem().orElse(null));
  }

  private String freeName(String wish) {
    String name = wish;
    while (isTaken(name)) {
      name += "_";
    }
    return name;
  }

  private boolean isTaken(String name) {
    return infos.stream().anyMatch(info -> info.name().equals(name));
  }
}
