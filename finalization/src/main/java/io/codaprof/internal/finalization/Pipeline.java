package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.unification.Binomial;
import io.codaprof.internal.unification.Collation;
import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Phase;
import io.codaprof.internal.unification.ProcessLabels;
import io.codaprof.internal.unification.SystemTreeReduction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The steps after the freeze, for a rank that holds one process, none or, offline, all. */
final class Pipeline {
  final Collation collation;
  private final Optional<SystemTree> places;

  private final Neighbours links;
  private final List<ProcessLabels> labels = new ArrayList<>();

  /** Reduces the call paths and the system tree. The processes are in the order of their ranks. */
  Pipeline(Neighbours links, List<RankProfile> processes) throws IOException {
    this.links = links;
    List<ProcessProfile> profiles = new ArrayList<>();
    for (RankProfile process : processes) {
      profiles.add(process.profile());
      labels.add(ProcessLabels.of(process.rank(), process.profile()));
    }
    IntFunction<SystemTree> place =
        new IntFunction<>() {
          @Override
          public SystemTree apply(int index) {
            RankProfile process = processes.get(index);
            return SystemTree.ofProcess(
                process.systemPath(), process.rank(), process.profile().locations().size());
          }
        };
    Optional<SystemTree> own =
        processes.isEmpty()
            ? Optional.empty()
            : Optional.of(Binomial.reduce(processes.size(), place, new SystemTreeReduction()));
    collation = new Collation(links, profiles);
    places = links.reduce(Phase.SYSTEM_TREE, own, new OccupiedTrees());
    checkLocations(places.isEmpty() ? 0 : system().locationCount(), "the system tree");
  }

  /** The system tree of this rank's subtree. The root always has one. */
  SystemTree system() {
    return places.orElseThrow();
  }

  /** The rest of the work on every rank but the root. */
  void send() throws IOException {
    ProcessLabels.send(links, labels);
    collation.sendValues();
  }

  /** The rest of the work on the root. */
  Summary write(ProfileTarget output, long startNanos) throws IOException {
    long fileBytes;
    try (LabelSpool spool = new LabelSpool(output.file())) {
      ProcessLabels.receive(links, labels, spool);
      checkLocations(spool.locations(), "the labels");
      fileBytes = ProfileFile.write(output, links, collation, system(), spool);
    }
    Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
    return new Summary(output, fileBytes, took, collation.definitions(), system());
  }

  /** A wrong count could make the root fill its disk with neutral cells. */
  private void checkLocations(long count, String where) throws Failure {
    long withValues = collation.definitions().locations();
    if (count != withValues) {
      throw Failure.inconsistent(
          count + " locations in " + where + ", but values for " + withValues);
    }
  }
}
