package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.output.NumberText;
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
import java.util.Optional;
import java.util.regex.Pattern;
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

  /** Each selected call path costs a read. Beyond these, the largest stands for all. */
  private static final int MOST_PATHS = 64;

  /** The trees show three digits. */
  private static final double VISIBLE_SHARE = 0.001;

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
      // The finding states the bytes of a cause, and otherwise only the time that threads stood.
      case GC ->
          finding.text().contains(" MB")
              ? new Plan("Garbage collection", "source flame", Inferred.ALLOCATED)
              : new Plan(
                  "Garbage collection", "source flame", Inferred.GC_TIME, Inferred.GC_CAUSED);
      case LOCK_CONTENTION ->
          finding.path().filter(path -> Activity.of(path.region()).isWork()).isPresent()
              ? new Plan("Lock contention", "source flame heat", Inferred.BLOCKED_TIME)
              : new Plan("Lock contention", "source flame heat");
      case SERIALIZATION -> new Plan("Serialization", "source flame messages");
      case CHILD_PROCESS -> new Plan("Child process", "source flame timeline");
      case JIT -> new Plan("Interpreted code", "source flame", Inferred.INTERPRETED_TIME);
      case TINY_MESSAGES -> new Plan("Many tiny messages", "source messages flame");
      case SMALL_IO -> new Plan("Many short I/O calls", "source flame");
      case SLEEP -> new Plan("Sleeping", "source flame timeline");
      case THREAD_STARTS -> new Plan("New threads", "source flame");
      case JDK_CALLS -> new Plan("Costly calls of the JDK", "source flame");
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
    String kind = finding.kind().name().toLowerCase(Locale.ROOT);
    if (finding.kind() == Kind.CAVEAT) {
      return caveat(kind, finding.text());
    }
    Plan plan = plan(finding);
    Selection selection = select(finding, plan);
    // A longer run has the same start-up, and waiting without a cause says nothing of a saving.
    boolean saves =
        finding.gain() > 0 && finding.kind() != Kind.STARTUP && finding.kind() != Kind.WAITING;
    List<CallPath> paths = includedPaths(finding, selection);
    return new FindingInfo(
        finding.text(),
        kind,
        plan.title,
        withoutTitle(names.withoutPackages(finding.wording().facts()), plan.title),
        finding.wording().remedy(),
        difference(finding, selection, paths),
        saves && Double.isFinite(finding.gain()) ? finding.gain() : null,
        selection.metric,
        selection.path == null ? null : selection.path.id(),
        paths.size() > MOST_PATHS
            ? List.of()
            : paths.stream().filter(it -> !it.equals(selection.path)).map(CallPath::id).toList(),
        selection.withCallees,
        locations(finding).stream().map(Location::id).toList(),
        Stream.concat(
                finding.worst().stream().map(any -> "timeline"),
                Pattern.compile(" ").splitAsStream(plan.charts))
            .distinct()
            .toList(),
        finding.worst().orElse(null));
  }

  /** Why the trees show another figure than the finding, if they do. */
  private @Nullable String difference(Finding finding, Selection selection, List<CallPath> paths) {
    if (paths.size() > MOST_PATHS) {
      return "This is the largest of %s call paths; the tab Flat adds them up."
          .formatted(NumberText.count(paths.size()));
    }
    if (finding.kind() == Kind.COSTLIEST_REGION) {
      double time = paths.stream().mapToDouble(survey.totals()::own).sum();
      double stopped = time - paths.stream().mapToDouble(survey.work()::own).sum();
      return stopped > VISIBLE_SHARE * time
          ? "The finding leaves out the ~%s of pauses and waiting that samples found in it."
              .formatted(NumberText.seconds(stopped))
          : null;
    }
    if (finding.kind() == Kind.SERIAL_SECTION && survey.threads().rankCount() > 1) {
      return "The finding gives the mean over the ranks.";
    }
    if (finding.kind() == Kind.WAIT_STATE && selection.metric.equals(survey.metric().name())) {
      return "The trees show all time in this call, and the finding the trace's waiting in all calls.";
    }
    return null;
  }

  /** The call paths whose values a finding's figures include. */
  private List<CallPath> includedPaths(Finding finding, Selection selection) {
    CallPath path = selection.path;
    if (path == null) {
      return List.of();
    }
    List<CallPath> region = regionOf(path).map(PathGroup::paths).orElse(List.of());
    // A throttled method's later calls are inferred, in a call path beside its own.
    List<CallPath> siblings =
        region.stream().filter(each -> each.parent().equals(path.parent())).toList();
    return switch (finding.kind()) {
      case RANK_IMBALANCE, THREAD_IMBALANCE ->
          survey.imbalances().stream()
              .filter(it -> it.path().equals(path))
              .map(Imbalance::paths)
              .findFirst()
              .orElse(siblings);
      case SLOW_WORKER -> regionOf(path).map(PathGroup::outermost).orElse(siblings);
      case COSTLIEST_REGION, SLOW_NODE, SLOW_RANK, TOO_MANY_THREADS, TRAP, WAITING -> region;
      case GC, JIT, LOCK_CONTENTION, SERIALIZATION, CHILD_PROCESS, TINY_MESSAGES, SERIAL_IO ->
          region.stream().filter(each -> isSamePlace(each, path)).toList();
      default -> siblings;
    };
  }

  private Optional<PathGroup> regionOf(CallPath path) {
    return survey.regions().stream().filter(region -> region.paths().contains(path)).findFirst();
  }

  /** A lock or a library call is known by its caller, and a method by its name alone. */
  private static boolean isSamePlace(CallPath a, CallPath b) {
    return (Activity.of(a.region()) == Activity.COMPUTATION && !a.region().sourceFile().isEmpty())
        || a.parent().map(CallPath::region).equals(b.parent().map(CallPath::region));
  }

  private static String withoutTitle(String text, String title) {
    String rest = text.startsWith(title + ": ") ? text.substring(title.length() + 2) : text;
    if (rest.matches("(?s)[\\d,]+ of .*")) {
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
    if (finding.kind() == Kind.SLOW_WORKER) {
      // An item lasts from its outermost call to that call's return.
      List<CallPath> items = regionOf(path).map(PathGroup::outermost).orElse(List.of(path));
      return new Selection(metric, items.contains(path) ? path : items.get(0), true);
    }
    if (finding.kind() == Kind.WAIT_STATE) {
      for (WaitKind kind : WaitKind.values()) {
        String analysed = kind.waiting().name();
        if (finding.text().startsWith(kind.title()) && survey.file().metric(analysed).isPresent()) {
          return new Selection(analysed, path, false);
        }
      }
    }
    // A method answers for the library calls below it. MPI among them would even the ranks out.
    boolean withCallees =
        finding.kind() == Kind.WAIT_CAUSE
            && Trees.preOrder(List.of(path)).stream()
                .noneMatch(each -> Activity.of(each.region()) == Activity.MPI);
    return new Selection(metric, path, withCallees);
  }

  /** One that lists regions leads to the costliest of them, and one on merged threads to those. */
  private FindingInfo caveat(String kind, String withPackages) {
    String text = names.withoutPackages(withPackages);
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
