package io.codaprof.internal.bench;

import io.codaprof.analysis.CubeFile;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** The four example programs, each with the criteria that docs/compression.md states for it. */
enum Bottleneck {
  IMBALANCE("CoarseSchedule") {
    @Override
    Diagnosis diagnose(CubeFile file) throws IOException {
      RegionLoad block = RegionLoad.of(file, "block");
      double waiting = RegionLoad.of(file, "barrier").seconds();
      double share = waiting / (waiting + block.seconds());
      String evidence =
          format(
              "the longest `block` takes %.1f times the mean, and `barrier` %.0f%% of the time",
              block.peak(), 100 * share);
      return block.peak() >= STANDS_OUT
          ? blame(block, evidence)
          : nobody(share >= MUCH_WAITING ? Sight.SYMPTOM : Sight.NOTHING, evidence);
    }
  },

  FINE_TASKS("FineTasks") {
    @Override
    Diagnosis diagnose(CubeFile file) throws IOException {
      RegionLoad task = RegionLoad.of(file, "task");
      RegionLoad submit = RegionLoad.of(file, "submit");
      double handOver = (submit.seconds() + RegionLoad.of(file, "take").seconds()) / task.visits();
      String evidence =
          format(
              "a `task` takes %,.0f ns, and %,.0f ns go to `submit` and `take` for each",
              1e9 * task.secondsPerVisit(), 1e9 * handOver);
      return task.secondsPerVisit() < SHORT_TASK_SECONDS && handOver > task.secondsPerVisit()
          ? blame(submit, evidence)
          : nobody(Sight.NOTHING, evidence);
    }
  },

  CONTENTION("LockContention") {
    @Override
    Diagnosis diagnose(CubeFile file) throws IOException {
      RegionLoad locked = RegionLoad.of(file, "locked");
      double waiting = RegionLoad.of(file, "acquire").seconds();
      double share =
          waiting / (waiting + locked.seconds() + RegionLoad.of(file, "prepare").seconds());
      String evidence =
          format(
              "`acquire` takes %.0f%% of the time, and one worker holds the lock %.1f times as long"
                  + " as the mean",
              100 * share, locked.peak());
      return share >= MUCH_WAITING ? blame(locked, evidence) : nobody(Sight.NOTHING, evidence);
    }
  },

  BANDWIDTH("MemoryBandwidth") {
    @Override
    Diagnosis diagnose(CubeFile file) throws IOException {
      double stream = slowdown(file, "stream");
      double cache = slowdown(file, "cache");
      String evidence =
          format(
              "together, streaming takes %.2f times as long as alone, and work in the cache %.2f"
                  + " times",
              stream, cache);
      return stream >= SATURATED * Math.max(1, cache)
          ? blame(RegionLoad.of(file, "stream_together"), evidence)
          : nobody(Sight.NOTHING, evidence);
    }
  };

  private static final double STANDS_OUT = 1.5;
  private static final double MUCH_WAITING = 0.25;
  private static final double SHORT_TASK_SECONDS = 10e-6;
  private static final double SATURATED = 1.25;

  /** How much of a bottleneck a file shows. */
  enum Sight {
    NOTHING("not seen"),
    SYMPTOM("waiting only"),
    BOTTLENECK("seen");

    private final String words;

    Sight(String words) {
      this.words = words;
    }
  }

  /** What a file shows, the thread that it blames, and the figures behind both. */
  record Diagnosis(Sight sight, Optional<String> thread, String evidence) {
    String verdict() {
      return sight.words + thread.map(name -> ", `" + name + "`").orElse("");
    }
  }

  final String program;

  Bottleneck(String program) {
    this.program = program;
  }

  abstract Diagnosis diagnose(CubeFile file) throws IOException;

  private static Diagnosis blame(RegionLoad cause, String evidence) {
    Optional<String> thread = cause.peak() >= STANDS_OUT ? cause.peakThread() : Optional.empty();
    return new Diagnosis(Sight.BOTTLENECK, thread, evidence);
  }

  private static Diagnosis nobody(Sight sight, String evidence) {
    return new Diagnosis(sight, Optional.empty(), evidence);
  }

  private static double slowdown(CubeFile file, String kernel) throws IOException {
    return RegionLoad.of(file, kernel + "_together").secondsPerVisit()
        / RegionLoad.of(file, kernel + "_alone").secondsPerVisit();
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
  private static String format(String pattern, Object... figures) {
    return String.format(Locale.ROOT, pattern, figures);
  }
}
