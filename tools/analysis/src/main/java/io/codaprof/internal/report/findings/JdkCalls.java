package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Work that goes into calls of the JDK for which a faster way is well known. */
final class JdkCalls {
  /** Of all work. Most programs read some input and print some results. */
  private static final double MUCH = 1 / 3.0;

  /** Names with a package come from samples, and the others from the probes of I/O. */
  private enum Job {
    JOINING(
        "Joining strings",
        "java\\.lang\\.(StringConcatHelper\\..*|String\\.concat)",
        "If a string grows in a loop, use a StringBuilder: + copies all of it each time."),
    PARSING(
        "Parsing text",
        "java\\.lang\\.(String\\.split|(Double|Float|Integer|Long)\\.parse\\w+)"
            + "|(java\\.util\\.)?(Scanner|StringTokenizer)\\.(next|has)\\w*",
        "If the same text is parsed again, keep the values. If the input is yours to choose, a binary format is faster."),
    FORMATTING(
        "Formatting text",
        "java\\.lang\\.(String\\.format(ted)?|(Double|Float)\\.toString)"
            + "|java\\.(text\\.\\w*Format|util\\.Formatter)\\.format"
            + "|(java\\.io\\.)?PrintWriter\\.(printf|format)",
        "If you can, write less of it, or write numbers in binary."),
    SEARCHING(
        "Searching lists",
        "java\\.util\\.((Array|Linked)List\\.(contains|indexOf|lastIndexOf)|LinkedList\\.get)",
        "Each call walks the list: look values up in a HashSet or HashMap, and positions in an array.");

    final String title;
    final Pattern methods;
    final String remedy;

    Job(String title, String methods, String remedy) {
      this.title = title;
      this.methods = Pattern.compile(methods);
      this.remedy = remedy;
    }

    /** A converter or a reader of logs has no other work. */
    boolean mayBeThePurpose() {
      return this == PARSING || this == FORMATTING;
    }

    boolean has(CodeRegion region) {
      return methods.matcher(region.name()).matches();
    }
  }

  private JdkCalls() {}

  static boolean knows(CodeRegion region) {
    return Arrays.stream(Job.values()).anyMatch(job -> job.has(region));
  }

  static Optional<Finding> in(Survey survey, Gains gains) throws IOException {
    Totals cpu = survey.estimates().of(Inferred.CPU_TIME);
    Totals runnable = survey.estimates().of(Inferred.RUNNABLE_TIME);
    Map<CallPath, Double> busy = new HashMap<>();
    for (CallPath path : survey.scope().paths()) {
      double work = survey.work().own(path);
      if (work > 0 && survey.activity(path) == Activity.IO) {
        // The rest of it is spent waiting for a disk, a pipe or a person.
        busy.put(path, Math.min(work, cpu.own(path) + runnable.own(path)));
      } else if (work > 0 && path.region().name().startsWith("java.")) {
        busy.put(path, work);
      }
    }
    Finding worst = null;
    for (Job job : Job.values()) {
      Blame blame =
          new Blame(
              survey,
              path -> busy.containsKey(path) && job.has(path.region()) ? busy.get(path) : 0);
      double share = blame.total() / survey.work().whole();
      if (share >= MUCH && (worst == null || blame.total() > worst.seconds())) {
        double gain = gains.of(blame.paths(), blame.total());
        Wording text =
            Wording.of(
                    "%s takes about %s in all, or %s of the work, in %s."
                        .formatted(
                            job.title,
                            NumberText.seconds(blame.total()),
                            NumberText.percent(share),
                            blame.methods()))
                .withFacts(job.mayBeThePurpose() ? "That may be the program's job." : "")
                .withRemedy(job.remedy)
                .withRemedy("The run can save at most %s.".formatted(NumberText.seconds(gain)));
        worst = new Finding(Finding.Kind.JDK_CALLS, text, blame.path(), blame.total(), gain);
      }
    }
    return Optional.ofNullable(worst);
  }
}
