package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.IdleMaster;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns time that threads lose into wall time that the run could save, and says what is worth
 * telling.
 */
final class Gains {
  private static final double NOTABLE = 0.02;

  /** Every healthy run loses a little to collections, locks and the JIT. */
  private static final double LARGE = 0.05;

  /** Less than this is a handful of samples, or the noise of a JVM that warms up. */
  private static final double LEAST_SAMPLED_SECONDS = 0.1;

  /**
   * Ranks with equal work wait up to this long for each other, as the JVM and the system interrupt
   * them.
   */
  static final double JITTER = 0.15;

  private final Survey survey;
  private final double wall;
  private final Optional<RankLoad> idleMaster;
  private @Nullable Double ofFreeCores;

  Gains(Survey survey) {
    this.survey = survey;
    idleMaster = IdleMaster.in(survey);
    double longest = survey.wall();
    double mean = survey.totals().whole() / survey.threads().rankCount();
    // With a root, only the time in it counts. Where a sum hides the wall time, the mean thread
    // stands for it.
    wall =
        Double.isNaN(longest) && ReportMetrics.isTime(survey.metric())
            ? survey.totals().whole() / survey.threads().total()
            : longest < mean ? longest : mean;
  }

  Optional<RankLoad> idleMaster() {
    return idleMaster;
  }

  /**
   * By how much an idle master makes the mean rank fall short of the mean of those that work, as a
   * part of it.
   */
  double dilution() {
    return idleMaster.isPresent() ? 1.0 / (survey.threads().rankCount() - 1) : 0;
  }

  /** Whether the file is of format 1, in which scripts may count on findings of any size. */
  boolean keepsAll() {
    return "1".equals(survey.file().attributes().get(Attributes.FORMAT));
  }

  boolean isNotable(double gain) {
    return keepsAll() || !ReportMetrics.isTime(survey.metric()) || reaches(gain, NOTABLE);
  }

  boolean isLarge(double gain) {
    return reaches(gain, LARGE);
  }

  /** As {@link #isLarge}, for a time that rests on no samples. */
  boolean isLargeShare(double seconds) {
    return seconds > 0 && seconds >= LARGE * wall;
  }

  /** A small delay counts only if it is beyond the jitter of the work that it lies in. */
  boolean isDelay(double gain, double meanWork) {
    return isLargeShare(gain) || (gain > NOTABLE * wall && gain >= JITTER * meanWork);
  }

  boolean isBeyondJitter(double gain) {
    return reaches(gain, JITTER);
  }

  /** The part of the run that would be left over if the present computation filled all cores. */
  double spareTime(double computation) {
    Cores cores = survey.cores();
    double ranks = survey.threads().rankCount();
    return survey.overRanks(RankLoad::running) / ranks
        - computation / (cores.available() * (cores.shared() ? 1 : ranks));
  }

  private boolean reaches(double gain, double share) {
    return gain > 0
        && gain >= share * wall
        && (gain >= LEAST_SAMPLED_SECONDS || !Estimates.areIn(survey.file()));
  }

  /**
   * What the thread with most of these seconds loses, or their share of the run if threads come and
   * go. It reads their rows and is at most the seconds, so test those first.
   */
  double of(List<CallPath> paths, double seconds) throws IOException {
    return seconds * Math.max(survey.largestThreadShare(paths), wall / survey.totals().whole());
  }

  /** That part of the run. */
  double ofShare(double share) {
    return share * wall;
  }

  /**
   * As {@link #of}, for a wait, which delays the run only while an initial thread does not work.
   */
  double ofWait(List<CallPath> paths, double seconds) throws IOException {
    double heldUp =
        survey.ranks().stream()
            .mapToDouble(RankLoad::heldUp)
            .filter(Double::isFinite)
            .max()
            .orElse(wall);
    return Math.min(of(paths, seconds), heldUp);
  }

  /** What the run would save if its threads kept as many cores busy as they can. */
  double ofFreeCores() throws IOException {
    if (ofFreeCores == null) {
      ofFreeCores = ofFreeCores(false);
    }
    return ofFreeCores;
  }

  /** The same, where the initial threads may be members of their workers' team. */
  double ofFreeCores(boolean withInitial) throws IOException {
    Cores cores = survey.cores();
    double ranks = survey.threads().rankCount();
    double threads =
        survey.ranks().stream()
                .mapToDouble(
                    rank ->
                        withInitial
                            ? rank.processes() + rank.workers()
                            : Math.max(rank.processes(), rank.workers()))
                .sum()
            / (cores.shared() ? 1 : ranks);
    double usable = cores.available() < threads ? cores.available() : threads;
    // Other ranks or programs may have the cores that seem free.
    boolean queue =
        survey.estimates().of(Inferred.RUNNABLE_TIME).whole()
            > survey.estimates().of(Inferred.CPU_TIME).whole();
    boolean full = queue || (!cores.upperBound() && cores.wanted() > 0.9 * usable);
    return full
        ? 0
        : Math.max(0, 1 - cores.wanted() / usable)
            * Math.min(wall, survey.overRanks(RankLoad::running) / ranks);
  }

  static double sum(List<Finding> findings) {
    return findings.stream().mapToDouble(Finding::gain).sum();
  }
}
