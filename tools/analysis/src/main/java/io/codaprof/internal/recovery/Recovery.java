package io.codaprof.internal.recovery;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.aggregation.Reaggregation;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.finalization.RunMarker;
import io.codaprof.internal.finalization.Summary;
import io.codaprof.internal.position.RankState;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Sends the snapshots of one run through the pipeline of a live run. It only reads them. */
public final class Recovery {
  private final String runId;
  private final Aggregation strategy;
  private final Map<String, String> attributes;
  private final List<RankProfile> processes = new ArrayList<>();

  /**
   * Reads the run's snapshots from these experiment directories.
   *
   * @param wanted the strategy, if not that of the run
   * @param warnings takes a line for each thing that the result will lack
   */
  public Recovery(
      List<Path> directories, String runId, Optional<Aggregation> wanted, Consumer<String> warnings)
      throws IOException {
    this.runId = runId;
    Consumer<String> warn = line -> warnings.accept(MessageText.printable(line));
    NewestSnapshots newest = new NewestSnapshots(directories, runId, warn);
    List<Snapshot> snapshots = newest.snapshots();
    Map<Aggregation, List<Snapshot>> byStrategy =
        snapshots.stream()
            .collect(
                Collectors.groupingBy(Snapshot::aggregation, TreeMap::new, Collectors.toList()));
    boolean mixed = byStrategy.size() > 1;
    if (mixed && wanted.isEmpty()) {
      warn.accept("the ranks ran under different strategies, so the profile uses 'sum'.");
    }
    strategy = wanted.orElse(mixed ? Aggregation.SUM : snapshots.get(0).aggregation());
    for (List<Snapshot> alike : byStrategy.values()) {
      aggregate(alike, warn);
    }
    attributes = new TreeMap<>(snapshots.get(0).fileAttributes());
    Clustering.DEFAULT.restate(attributes, snapshots.get(0).aggregation(), strategy);
    attributes.put(Attributes.RUN_ID, runId);
    attributes.put(Attributes.PARTIAL, "true");
    String missing = newest.missingRanks();
    attributes.compute(Attributes.MISSING_RANKS, (key, old) -> missing.isEmpty() ? null : missing);
  }

  /** The runs that have snapshots in any of these experiment directories. */
  public static SortedSet<String> runsIn(List<Path> directories) {
    SortedSet<String> runs = new TreeSet<>();
    directories.forEach(directory -> runs.addAll(new SnapshotStore(directory).runs()));
    return runs;
  }

  /** Whether the directory's profile is the one that this run wrote as it finished. */
  public static boolean isComplete(Path directory, String runId) {
    try (CubeFile file = CubeFile.open(directory.resolve(ExperimentDirectory.PROFILE))) {
      return runId.equals(file.attributes().get(Attributes.RUN_ID)) && !Partial.is(file);
    } catch (IOException missingOrUnreadable) {
      return false;
    }
  }

  /** Writes the directory's profile, unless the run has finished and put its own there. */
  public Optional<Summary> publishIn(Path target) throws IOException {
    ExperimentDirectory directory = ExperimentDirectory.at(target);
    Optional<String> later =
        LatestRun.after(runId, target)
            .filter(run -> !new SnapshotStore(target).files(runId).isEmpty());
    if (later.isPresent() && !isComplete(target, runId)) {
      // The later run's profile is about to move aside, and may be the only sign of it.
      RunMarker.write(target, later.get());
    }
    Path staged = directory.stagingFile();
    try {
      Outcome outcome =
          Finalization.write(processes, new ProfileTarget(staged, strategy, false, attributes));
      if (outcome.failure().isPresent()) {
        throw new IOException(outcome.failure().get());
      }
      return directory
          .publishUnless(() -> isComplete(target, runId), staged)
          .map(outcome.summary().orElseThrow()::movedTo);
    } finally {
      directory.discard(staged);
    }
  }

  /** Says that this file of the recovery is partial, and which ranks it lacks. */
  public String notice(Path file) {
    return Partial.notice(file, attributes);
  }

  private void aggregate(List<Snapshot> alike, Consumer<String> warn) throws IOException {
    boolean threadsApart =
        alike.stream()
            .flatMap(each -> each.profile().locations().stream())
            .allMatch(location -> location.threads() == 1);
    SortedSet<String> lost = new TreeSet<>();
    for (Snapshot snapshot : alike) {
      List<MetricDef> metrics = snapshot.profile().metrics();
      try {
        Reaggregation change =
            Reaggregation.of(snapshot.aggregation(), strategy, metrics, threadsApart);
        lost.addAll(change.lost(metrics));
        ProcessProfile profile = change.apply(labelled(snapshot), Clustering.DEFAULT);
        processes.add(new RankProfile(snapshot.rank(), snapshot.systemPath(), profile));
      } catch (Reaggregation.UnfitException e) {
        throw new IOException("cannot recover the run " + runId + ": " + e.getMessage(), e);
      }
    }
    if (!lost.isEmpty()) {
      warn.accept(
          "under '%s', snapshots taken under '%s' cannot give %s."
              .formatted(
                  strategy.keyword(),
                  alike.get(0).aggregation().keyword(),
                  String.join(", ", lost)));
    }
  }

  private static ProcessProfile labelled(Snapshot snapshot) {
    ProcessProfile profile = snapshot.profile();
    Map<String, String> facts = new TreeMap<>(profile.attributes());
    facts.put(Attributes.SNAPSHOT_TIME, Instant.ofEpochMilli(snapshot.takenAtMillis()).toString());
    facts.put(Attributes.SNAPSHOT_REASON, snapshot.reason().keyword());
    if (snapshot.position().isKnown()) {
      facts.put(Attributes.POSITION, RankState.attribute(snapshot.position()));
    }
    return new ProcessProfile(profile.metrics(), profile.paths(), profile.locations(), facts);
  }
}
