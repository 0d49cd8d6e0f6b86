package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The time in some calls and, if they are point-to-point, in those that post, probe or complete.
 */
final class MessageTime {
  private static final Pattern HELPER = Pattern.compile("MPI_(Wait.*|Test.*|Irecv|Iprobe|Probe)");

  private final double[] seconds;
  private final double[] threads;

  MessageTime(Survey survey, Collection<CallPath> calls, boolean pointToPoint) throws IOException {
    Set<CallPath> all = new LinkedHashSet<>(calls);
    for (CallPath call : calls) {
      call.parent().map(CallPath::children).orElse(List.of()).stream()
          .filter(sibling -> pointToPoint && HELPER.matcher(sibling.region().name()).matches())
          .forEach(all::add);
    }
    Set<CallPath> withCallees = new LinkedHashSet<>();
    Trees.preOrder(List.copyOf(all)).forEach(withCallees::add);
    seconds = Imbalance.rowOf(survey.file(), survey.metric(), List.copyOf(withCallees));
    threads = survey.threads().visiting(List.copyOf(all), seconds);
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
