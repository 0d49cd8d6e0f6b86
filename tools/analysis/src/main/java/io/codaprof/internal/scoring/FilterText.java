package io.codaprof.internal.scoring;

import io.codaprof.internal.MessageText;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A proposal as a filter file in Score-P's syntax, with its reasons in comments. */
public final class FilterText {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[\\]\\\\# \\u00a0\\ufeff]");
  private static final Pattern KEYWORD =
      Pattern.compile("(IN|EX)CLUDE|(DE)?MANGLED|SCOREP_(FILE|REGION)_NAMES_(BEGIN|END)");
  private static final int WIDEST_PADDING = 70;

  private final Proposal proposal;

  public FilterText(Proposal proposal) {
    this.proposal = proposal;
  }

  /** The pattern that matches this name and no other. */
  static String pattern(String name) {
    return KEYWORD.matcher(name).matches()
        ? "\\" + name
        : SPECIAL.matcher(name).replaceAll("\\\\$0");
  }

  public void write(Appendable out) throws IOException {
    out.append(Table.plain("# Proposed by coda filter from " + proposal.file.path())).append('\n');
    for (String line : summary()) {
      out.append("# ").append(line).append('\n');
    }
    out.append("SCOREP_REGION_NAMES_BEGIN\n");
    int longest =
        proposal.excluded.stream().mapToInt(s -> pattern(s.name).length()).max().orElse(1);
    String layout = "  EXCLUDE %-" + Math.min(longest, WIDEST_PADDING) + "s  # %s\n";
    for (RegionScore score : proposal.excluded) {
      String reason =
          score.throttled
              ? "throttled; at least " + NumberText.count(score.visits) + " visits"
              : NumberText.count(score.visits) + " visits of " + micros(score.secondsPerVisit());
      out.append(String.format(Locale.ROOT, layout, pattern(score.name), reason));
    }
    out.append("SCOREP_REGION_NAMES_END\n");
  }

  /** What is proposed and what it saves, line by line. */
  public List<String> summary() {
    Proposal.Criteria criteria = proposal.criteria;
    String rule =
        "at least "
            + NumberText.count(criteria.minVisits(), "visit")
            + " of at most "
            + micros(criteria.maxSeconds());
    List<String> lines = new ArrayList<>();
    if (proposal.excluded.isEmpty()) {
      lines.add("Nothing to exclude with " + rule + ". See --min-visits and --max-time.");
    } else {
      long throttled = proposal.excluded.stream().filter(score -> score.throttled).count();
      String regions = NumberText.count(proposal.excluded.size(), "region");
      lines.add(
          "Excludes "
              + regions
              + (throttled > 0 ? ", throttled or" : "")
              + " with "
              + rule
              + ". That saves:");
      lines.addAll(savings());
      if (throttled > 0) {
        lines.add(
            "Throttling had stopped "
                + throttled
                + " of them; their later visits cost nothing and are not counted.");
        lines.add("Excluding them also saves the recompilation that throttling causes.");
      }
    }
    for (RegionScore score : proposal.keptAtTop) {
      lines.add("Kept, as no measured caller would take its time: " + score.name);
    }
    for (RegionScore score : proposal.keptAsHeavy) {
      lines.add(
          "Kept, as sampling found about "
              + NumberText.seconds(score.inferredSeconds)
              + " in it: "
              + score.name);
    }
    Path used = proposal.file.path().resolveSibling("coda-used.filter");
    if (Files.exists(used)) {
      lines.add("The run already had a filter. Add these rules to those in " + used + ".");
    }
    return lines.stream().map(Table::plain).toList();
  }

  private List<String> savings() {
    double visits = proposal.savedVisits();
    double cost = proposal.criteria.visitCost();
    return List.of(
        "  visits      "
            + NumberText.count(visits)
            + (proposal.allVisitsCounted ? " of " : " of the counted ")
            + NumberText.count(proposal.totalVisits)
            + " ("
            + NumberText.percent(visits / proposal.totalVisits)
            + ")",
        "  call paths  "
            + NumberText.count(proposal.savedCallPaths)
            + " of "
            + NumberText.count(proposal.file.callPaths().size()),
        "  time        about "
            + NumberText.seconds(visits * cost)
            + " of "
            + NumberText.seconds(proposal.totalSeconds)
            + " over all threads, at "
            + rounded(cost * 1e9)
            + " ns a visit",
        "  file size   about "
            + MessageText.size(proposal.savedBytes())
            + " of "
            + MessageText.size(proposal.fileBytes));
  }

  private static String micros(double seconds) {
    return rounded(seconds * 1e6) + " us";
  }

  private static String rounded(double value) {
    return NumberText.exact(Math.rint(value * 1000) / 1000);
  }
}
