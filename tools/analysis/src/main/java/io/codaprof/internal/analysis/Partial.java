package io.codaprof.internal.analysis;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.position.JobPosition;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.snapshot.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a recovered profile says about itself. */
public final class Partial {
  private Partial() {}

  public static boolean is(CubeFile file) {
    return "true".equals(file.attributes().get(Attributes.PARTIAL));
  }

  /** A sentence for every command that shows the file's numbers, if the file is partial. */
  public static Optional<String> notice(CubeFile file) {
    return notice(file, file.path().toString());
  }

  /** The same under another name. It says why the run left no more. */
  public static Optional<String> notice(CubeFile file, String name) {
    if (!is(file)) {
      return Optional.empty();
    }
    Map<String, String> attributes = file.attributes();
    String text;
    if (attributes.containsKey(Analysed.LACKS)) {
      text = "%s is partial. %s".formatted(name, attributes.get(Analysed.LACKS));
    } else if (attributes.containsKey("Coda::diff.basis")) {
      text = name + " is partial, since a run that it compares did not finish.";
    } else {
      text = "%s is partial, since %s: %s.".formatted(name, cause(file), extent(attributes));
    }
    return Optional.of(MessageText.printable(text));
  }

  /** For a profile that was just recovered. */
  public static String notice(Object file, Map<String, String> attributes) {
    return MessageText.printable("%s is partial: %s.".formatted(file, extent(attributes)));
  }

  private static String cause(CubeFile file) {
    if (file.groups().stream()
        .map(process -> process.attributes().get(Attributes.SNAPSHOT_REASON))
        .anyMatch(Snapshot.Reason.FAILURE.keyword()::equals)) {
      return "Coda could not write the whole profile at the run's end";
    }
    JobPosition job = JobPosition.of(file);
    if (!job.deadlocks().isEmpty()) {
      int[] ranks =
          job.deadlocks().stream()
              .flatMap(List::stream)
              .mapToInt(it -> it)
              .distinct()
              .sorted()
              .toArray();
      return RankList.phrase(ranks) + " hung in a deadlock";
    }
    return job.fates().stream()
        .map(JobPosition.Fate::clause)
        .filter(clause -> !clause.isEmpty())
        .findFirst()
        .orElse(
            job.ranks().isEmpty()
                ? "its run had not finished"
                : "its run was killed without warning, or was still going");
  }

  private static String extent(Map<String, String> attributes) {
    String missing = attributes.getOrDefault(Attributes.MISSING_RANKS, "");
    String ranks =
        missing.isEmpty()
            ? "no rank is missing"
            : (missing.matches("\\d+") ? "rank %s is missing" : "ranks %s are missing")
                .formatted(missing);
    return "each rank ends at its last snapshot, and " + ranks;
  }
}
