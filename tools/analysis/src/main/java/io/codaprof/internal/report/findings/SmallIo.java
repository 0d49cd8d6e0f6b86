package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads and writes so short and so many that the cost of each call adds up. */
final class SmallIo {
  /** Only a BufferedReader has it, and its time follows the text, not the number of calls. */
  private static final String BUFFERED = "Reader.readLine";

  /** Only samples see these. */
  private static final Pattern OPENS =
      Pattern.compile(
          "java\\.io\\.(File(Writer|OutputStream)|Print(Writer|Stream))\\.<init>"
              + "|java\\.nio\\.file\\.Files\\.new(BufferedWriter|OutputStream)");

  private static final long MANY = 1000;

  /** A call that takes longer than this has moved much data, or has waited for it. */
  private static final double MOST_SECONDS_EACH = 200e-6;

  private SmallIo() {}

  static Optional<Finding> in(Survey survey, List<RegionWork> regions, Gains gains)
      throws IOException {
    List<CallPath> paths = new ArrayList<>();
    for (RegionWork region : regions) {
      CodeRegion call = region.region().region();
      if (Activity.of(call) == Activity.IO
          && !call.name().equals(BUFFERED)
          && !JdkCalls.knows(call)) {
        paths.addAll(region.region().paths());
      }
    }
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    Totals visits = Totals.visitsOf(survey.file(), survey.scope(), paths);
    Totals work = survey.work();
    paths.removeIf(
        path ->
            !(visits.own(path) >= MANY && work.own(path) <= MOST_SECONDS_EACH * visits.own(path)));
    Set<CallPath> small = new HashSet<>(paths);
    Blame blame = new Blame(survey, path -> small.contains(path) ? work.own(path) : 0);
    if (blame.isEmpty()) {
      return Optional.empty();
    }
    Optional<Finding> reopening = reopening(survey, paths, visits, blame.total(), gains);
    if (reopening.isPresent()) {
      return reopening;
    }
    PathGroup calls = new PathGroup(paths, paths);
    Wording text =
        Wording.of(
                "Many short I/O calls: %s%s take about %s in all, in %s."
                    .formatted(
                        calls.hasInexactVisits() ? "at least " : "",
                        NumberText.count(calls.own(visits)),
                        NumberText.seconds(blame.total()),
                        blame.methods()))
            .withRemedy("Use larger pieces, and a buffered stream if there is none.");
    return Optional.of(finding(text, blame, gains));
  }

  /** No buffer helps where opening and closing cost more than the other short calls. */
  private static Optional<Finding> reopening(
      Survey survey, List<CallPath> small, Totals visits, double seconds, Gains gains)
      throws IOException {
    List<CallPath> closes =
        small.stream().filter(path -> path.region().name().endsWith(".close")).toList();
    if (closes.isEmpty()) {
      return Optional.empty();
    }
    Totals work = survey.work();
    PathGroup closing = new PathGroup(closes, closes);
    Blame blame =
        new Blame(
            survey,
            path ->
                closes.contains(path) || OPENS.matcher(path.region().name()).matches()
                    ? work.own(path)
                    : 0);
    if (closes.containsAll(blame.paths()) || blame.total() <= seconds - closing.own(work)) {
      return Optional.empty();
    }
    Wording text =
        Wording.of(
                "Many short I/O calls: opening and closing files %s%s times takes about %s in all, in %s."
                    .formatted(
                        closing.hasInexactVisits() ? "at least " : "",
                        NumberText.count(closing.own(visits)),
                        NumberText.seconds(blame.total()),
                        blame.methods()))
            .withRemedy("Write to one file, and keep it open.");
    return Optional.of(finding(text, blame, gains));
  }

  private static Finding finding(Wording text, Blame blame, Gains gains) throws IOException {
    double gain =
        RegionWork.isOfInitialThread(blame.path())
            ? gains.of(blame.paths(), blame.total())
            : gains.ofWait(blame.paths(), blame.total());
    return new Finding(Finding.Kind.SMALL_IO, text, blame.path(), blame.total(), gain);
  }
}
