package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Finding.Kind;
import io.codaprof.internal.report.findings.Findings;
import io.codaprof.internal.viewer.FileJson.FindingInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each of the report's findings the metric, call path and charts that prove it. */
final class FindingEvidence {
  /**
   * @param charts the ids of the page's panels, the most telling first, between spaces
   * @param estimates the first that has a value at the call path is shown in place of time
   */
  private record Plan(String title, String charts, List<MetricDef> estimates) {
    Plan(String title, String charts, MetricDef... estimates) {
      this(title, charts, List.of(estimates));
    }
  }

  private record Selection(String metric, @Nullable CallPath path, boolean withCallees) {}

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z])");

  /** A sentence that says what to do. It is only set apart, so a miss loses no word. */
  private static final Pattern REMEDY =
      Pattern.compile(
          "^(Collect|Do|Hand|Look|Move|Name|Profile|Reuse|Send|Test|Use|Recv and Wait|To follow) "
              + "|would save|would be about as fast|split it|profile a longer run|check the JVM");

  /** Each selected call path costs a read. Beyond these, the largest stands for all. */
  private static final int MOST_PATHS = 64;

  private final Survey survey;
  private final ShortNames names;

  private FindingEvidence(Survey survey) {
    this.survey = survey;
    names = ShortNames.of(survey.file());
  }

  static List<FindingInfo> of(Survey survey) throws IOException {
    FindingEvidence evidence = new FindingEvidence(survey);
    List<FindingInfo> infos = new ArrayList<>();
    for (Finding finding : Findings.of(survey)) {
      infos.add(evidence.describe(finding));
    }
    return infos;
  }

  private Plan plan(Finding finding) {
    return switch (finding.kind()) {
      case COSTLIEST_REGION -> new Plan("Costliest region", "source flame box");
      case GC ->
          new Plan("Garbage collection", "source flame", Inferred.GC_CAUSED, Inferred.GC_TIME);
      case LOCK_CONTENTION ->
          finding.path().filter(path -> Activity.of(path.region()).isWork()).isPresent()
              ? new Plan("Lock contention", "source flame heat", Inferred.BLOCKED_TIME)
              : new Plan("Lock contention", "source flame heat");
      case SERIALIZATION -> new Plan("Serialization", "source flame messages");
      case CHILD_PROCESS -> new Plan("Child process", "source flame timeline");
      case JIT -> new Plan("Interpreted code", "source flame", Inferred.INTERPRETED_TIME);
      case TINY_MESSAGES -> new Plan("Many tiny messages", "source messages flame");
      case BUSY_MASTER -> new Plan("Busy master", "course messages heat timeline source");
      case SLOW_WORKER -> new Plan("Slow worker", "visits aggregation source");
      case SERIAL_SECTION -> new Plan("Serial section", "heat timeline source");
      case SERIAL_IO -> new Plan("I/O on one rank", "course heat timeline source");
      case SLOW_NODE -> new Plan("Slow node", "visits heat source");
      case SLOW_RANK -> new Plan("Slow rank", "visits heat source");
      case PIPELINE ->
          new Plan("Pipeline", "timeline course messages source", WaitStates.LATE_SENDER);
      case TOO_MANY_THREADS ->
          new Plan("More threads than cores", "heat flame source", Inferred.RUNNABLE_TIME);
      // Work that moves from rank to rank is even in its totals, and shows only over time.
      case WAIT_CAUSE ->
          isOnAllRanks(finding)
              ? new Plan("Ranks wait in turn", "course flame source", WaitStates.DELAY)
              : new Plan("Ranks wait", "box course source");
      case RANK_IMBALANCE -> new Plan("Uneven ranks", "box visits course source");
      case THREAD_IMBALANCE -> new Plan("Uneven threads", "aggregation heat visits source");
      case IDLE_WORKERS -> new Plan("Idle workers", "timeline aggregation heat");
      case WAITING -> new Plan("Much waiting", "timeline course box source");
      case WAIT_STATE -> new Plan("Waiting in MPI", "box messages source");
      case STARTUP -> new Plan("Start-up", "flame timeline");
      case TRAP -> new Plan("MPJ trap", "source flame");
      case OUTLIER -> new Plan("Outlier", "processes heat");
      case CAVEAT -> new Plan("", "");
    };
  }

  private boolean isOnAllRanks(Finding finding) {
    long ranks = finding.locations().stream().map(Location::group).distinct().count();
    return ranks == 0 || ranks == survey.threads().rankCount();
  }

  private FindingInfo describe(Finding finding) throws IOException {
    String text = names.withoutPackages(finding.text());
    String kind = finding.kind().name().toLowerCase(Locale.ROOT);
    if (finding.kind() == Kind.CAVEAT) {
      return caveat(kind, text, finding.text());
    }
    Plan plan = plan(finding);
    Selection selection = select(finding, plan);
    Map<Boolean, String> parts =
        SENTENCE_END
            .splitAsStream(withoutTitle(text, plan.title))
            .collect(Collectors.partitioningBy(REMEDY.asPredicate(), Collectors.joining(" ")));
    // A longer run has the same start-up, so that is nothing to save.
    boolean saves = finding.gain() > 0 && finding.kind() != Kind.STARTUP;
    return new FindingInfo(
        finding.text(),
        kind,
        plan.title,
        parts.get(false),
        parts.get(true),
        saves && Double.isFinite(finding.gain()) ? finding.gain() : null,
        selection.metric,
        selection.path == null ? null : selection.path.id(),
        otherPaths(finding, selection),
        selection.withCallees,
        locations(finding).stream().map(Location::id).toList(),
        Stream.concat(
                finding.worst().stream().map(any -> "timeline"),
                Pattern.compile(" ").splitAsStream(plan.charts))
            .distinct()
            .toList(),
        finding.worst().orElse(null));
  }

  /** The further call paths whose values a finding's figures include. */
  private List<Integer> otherPaths(Finding finding, Selection selection) {
    CallPath path = selection.path;
    if (path == null) {
      return List.of();
    }
    List<CallPath> region =
        survey.regions().stream()
            .map(PathGroup::paths)
            .filter(paths -> paths.contains(path))
            .findFirst()
            .orElse(List.of());
    // A throttled method's later calls are inferred, in a call path beside its own.
    List<CallPath> siblings =
        region.stream().filter(each -> each.parent().equals(path.parent())).toList();
    List<CallPath> all =
        switch (finding.kind()) {
          case RANK_IMBALANCE, THREAD_IMBALANCE ->
              survey.imbalances().stream()
                  .filter(it -> it.path().equals(path))
                  .map(Imbalance::paths)
                  .findFirst()
                  .orElse(siblings);
          case COSTLIEST_REGION, SLOW_WORKER, SLOW_NODE, SLOW_RANK, TOO_MANY_THREADS, TRAP ->
              region;
          case GC, JIT, LOCK_CONTENTION, SERIALIZATION, CHILD_PROCESS, TINY_MESSAGES, SERIAL_IO ->
              region.stream().filter(each -> isSamePlace(each, path)).toList();
          default -> siblings;
        };
    return all.size() > MOST_PATHS
        ? List.of()
        : all.stream().map(CallPath::id).filter(id -> id != path.id()).toList();
  }

  /** A lock or a library call is known by its caller, and a method by its name alone. */
  private static boolean isSamePlace(CallPath a, CallPath b) {
    return (Activity.of(a.region()) == Activity.COMPUTATION && !a.region().sourceFile().isEmpty())
        || a.parent().map(CallPath::region).equals(b.parent().map(CallPath::region));
  }

  private static String withoutTitle(String text, String title) {
    String rest = text.startsWith(title + ": ") ? text.substring(title.length() + 2) : text;
    if (rest.matches("(?s)\\d.*")) {
      return text; // The title says what is counted.
    }
    // Anything else may be a name, whose case matters.
    return rest.matches("(?s)(the|threads|rank|after) .*")
        ? Character.toUpperCase(rest.charAt(0)) + rest.substring(1)
        : rest;
  }

  private List<Location> locations(Finding finding) {
    if (finding.kind() == Kind.SERIAL_SECTION) {
      return survey.file().locations().stream().filter(at -> at.rank() == 0).toList();
    }
    return finding.locations();
  }

  private Selection select(Finding finding, Plan plan) throws IOException {
    String metric = survey.metric().name();
    CallPath path = finding.path().orElse(null);
    if (path == null) {
      return switch (finding.kind()) {
        case STARTUP -> new Selection("time_startup", null, true);
        case IDLE_WORKERS -> new Selection("time_computation", null, true);
        default -> new Selection(metric, null, true);
      };
    }
    for (MetricDef estimate : plan.estimates) {
      Totals values = survey.estimates().of(estimate);
      if (values.withCallees(path) > 0) {
        return new Selection(estimate.name(), path, values.own(path) <= 0);
      }
    }
    if (finding.kind() == Kind.TINY_MESSAGES && survey.file().metric("visits").isPresent()) {
      return new Selection("visits", path, false);
    }
    // A method answers for the library calls below it. MPI among them would even the ranks out.
    boolean withCallees =
        finding.kind() == Kind.WAIT_CAUSE
            && Trees.preOrder(List.of(path)).stream()
                .noneMatch(each -> Activity.of(each.region()) == Activity.MPI);
    return new Selection(metric, path, withCallees);
  }

  /** One that lists regions leads to the costliest of them, and one on merged threads to those. */
  private FindingInfo caveat(String kind, String text, String withPackages) {
    Optional<PathGroup> named =
        survey.regions().stream()
            .filter(
                region ->
                    Stream.of(": %s.", ": %s,", ": %s and ", ": %s holds ")
                        .map(form -> form.replace("%s", region.name()))
                        .anyMatch(withPackages::contains))
            .findFirst();
    boolean merged = text.startsWith("Aggregation ") || text.contains(" in clusters");
    return new FindingInfo(
        withPackages,
        kind,
        null,
        text,
        null,
        null,
        survey.metric().name(),
        named.map(region -> region.largest(survey.totals()).id()).orElse(null),
        List.of(),
        false,
        List.of(),
        merged ? List.of("aggregation") : List.of(),
        null);
  }
}
