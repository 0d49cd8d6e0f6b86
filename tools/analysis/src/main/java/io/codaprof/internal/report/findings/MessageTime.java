package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The time that each location spends in some MPI calls. */
final class MessageTime {
  private static final Pattern HELPER = Pattern.compile("MPI_(Wait.*|Test.*|Irecv|Iprobe|Probe)");

  private final double[] seconds;
  private final double[] threads;

  private MessageTime(Survey survey, List<CallPath> calls) throws IOException {
    Set<CallPath> withCallees = new LinkedHashSet<>(Trees.preOrder(calls));
    seconds = Imbalance.rowOf(survey.file(), survey.metric(), List.copyOf(withCallees));
    threads = survey.threads().visiting(calls, seconds);
  }

  static MessageTime ofCollectives(Survey survey, Set<CallPath> calls) throws IOException {
    return new MessageTime(survey, List.copyOf(calls));
  }

  /** With the calls beside them that post, probe or complete. */
  static MessageTime ofPointToPoint(Survey survey, Set<CallPath> calls) throws IOException {
    Set<CallPath> all = new LinkedHashSet<>(calls);
    for (CallPath call : calls) {
      call.parent().map(CallPath::children).orElse(List.of()).stream()
          .filter(sibling -> HELPER.matcher(sibling.region().name()).matches())
          .forEach(all::add);
    }
    return new MessageTime(survey, List.copyOf(all));
  }

  /** Over all threads of the process. */
  double total(LocationGroup process) {
    return process.locations().stream().mapToDouble(location -> seconds[location.id()]).sum();
  }

  /** On its thread that has most. */
  double longest(LocationGroup process) {
    double longest = 0;
    for (Location location : process.locations()) {
      longest = Math.max(longest, seconds[location.id()] / Math.max(1, threads[location.id()]));
    }
    return longest;
  }
}
