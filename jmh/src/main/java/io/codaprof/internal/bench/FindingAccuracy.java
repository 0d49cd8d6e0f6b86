package io.codaprof.internal.bench;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Finding.Kind;
import io.codaprof.internal.report.findings.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Whether the first finding names a program's known cause, and predicts what its cure saves. */
final class FindingAccuracy {
  private static final String PACKAGE = "io.codaprof.examples.diagnosis.";
  private static final double TOLERANCE = 0.25;

  /** These describe a run and blame nothing in the program. */
  private static final Set<Kind> NO_ALARM =
      Set.of(Kind.COSTLIEST_REGION, Kind.CAVEAT, Kind.STARTUP);

  /** The first finding must be of this kind, and its text must match. */
  private record Case(String program, int ranks, Kind kind, String text, List<String> flags) {
    Case(String program, int ranks, Kind kind, String text, String... flags) {
      this(program, ranks, kind, text, List.of(flags));
    }
  }

  private record Result(double seconds, List<Finding> alarms) {
    String first() {
      return alarms.isEmpty() ? "none" : alarms.get(0).kind().name().toLowerCase(Locale.ROOT);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case("StaticImbalance", 2, Kind.WAIT_CAUSE, "\\.potential on rank 1"),
          new Case("MovingImbalance", 2, Kind.WAIT_CAUSE, "\\.refine on one rank after another"),
          new Case("SlowMainThread", 1, Kind.THREAD_IMBALANCE, "main of rank 0 .*\\.shade"),
          new Case("SlowWorker", 1, Kind.SLOW_WORKER, "thread-2 of rank 0 .*\\.converge"),
          new Case("SerialSection", 1, Kind.SERIAL_SECTION, "\\.assemble"),
          new Case("BusyMaster", 3, Kind.BUSY_MASTER, "Rank 0 .*\\.prepare"),
          new Case("TinyMessages", 2, Kind.TINY_MESSAGES, "\\.exchange"),
          new Case("Pipeline", 2, Kind.PIPELINE, "from rank 0 to rank 1"),
          new Case("SharedLock", 1, Kind.LOCK_CONTENTION, "\\.fill"),
          new Case("Garbage", 1, Kind.GC, "\\.newState", "-Xmx256m"),
          new Case("TooManyThreads", 1, Kind.TOO_MANY_THREADS, "64 threads"),
          new Case("SlowNode", 2, Kind.SLOW_NODE, "node1", "-Dcoda.node_name=node%r"),
          new Case("OneWriter", 2, Kind.SERIAL_IO, "rank 0 .*\\.save"));

  private FindingAccuracy() {}

  static void run(Checkout checkout) throws IOException, InterruptedException {
    System.out.println(
        "| Program | First finding | Run | Cure saves | Predicted | Error | Alarm when cured |");
    System.out.println("|---|---|---|---|---|---|---|");
    List<String> texts = new ArrayList<>();
    int right = 0;
    int close = 0;
    int alarms = 0;
    for (Case each : CASES) {
      List<String> words = new ArrayList<>(List.of("-np", Integer.toString(each.ranks)));
      words.addAll(each.flags);
      words.add(PACKAGE + each.program);
      Result ill = launch(checkout, words, texts);
      words.add("cured");
      Result cured = launch(checkout, words, texts);
      boolean named = !ill.alarms.isEmpty() && fits(ill.alarms.get(0), each);
      double saved = ill.seconds - cured.seconds;
      double predicted = ill.alarms.isEmpty() ? 0 : ill.alarms.get(0).gain();
      double error = predicted / saved - 1;
      right += named ? 1 : 0;
      close += named && Math.abs(error) <= TOLERANCE ? 1 : 0;
      alarms += cured.alarms.isEmpty() ? 0 : 1;
      System.out.printf(
          "| `%s` | `%s`, %s | %.2f s | %.2f s | %.2f s | %+.0f%% | %s |%n",
          each.program,
          ill.first(),
          named ? "right" : "wrong",
          ill.seconds,
          saved,
          predicted,
          100 * error,
          cured.first());
    }
    Result healthy = launch(checkout, List.of("-np", "2", PACKAGE + "Healthy"), texts);
    boolean quiet = healthy.alarms.isEmpty();
    System.out.printf(
        "| `Healthy` | %s, %s | %.2f s | | | | |%n%n",
        healthy.first(), quiet ? "right" : "wrong", healthy.seconds);
    System.out.printf(
        "Right: %d of %d. Cured programs with an alarm: %d of %d. Savings within %.0f%%: %d of %d.%n%n",
        right + (quiet ? 1 : 0),
        CASES.size() + 1,
        alarms,
        CASES.size(),
        100 * TOLERANCE,
        close,
        CASES.size());
    texts.forEach(System.out::println);
  }

  private static boolean fits(Finding finding, Case expected) {
    return finding.kind() == expected.kind && finding.text().matches(".*" + expected.text + ".*");
  }

  private static Result launch(Checkout checkout, List<String> program, List<String> texts)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of("run", "-o", checkout.scratch().toString(), "-cp", Checkout.EXAMPLES));
    words.addAll(program);
    double seconds = checkout.coda(words).number("Result \\S+ in ([0-9.]+) s");
    try (CubeFile file = CubeFile.open(checkout.scratch())) {
      Survey survey =
          Survey.of(file, ReportMetrics.preferred(file), Scope.all(file), Progress.NONE);
      List<Finding> alarms =
          Findings.of(survey).stream().filter(each -> !NO_ALARM.contains(each.kind())).toList();
      String label = String.join(" ", program).replaceFirst(".*" + PACKAGE, "");
      alarms.forEach(each -> texts.add("- " + label + ": " + each.text().replace(PACKAGE, "")));
      return new Result(seconds, alarms);
    }
  }
}
