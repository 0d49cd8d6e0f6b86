package io.codaprof.internal.finalization;

import static io.codaprof.internal.MessageText.count;
import static io.codaprof.internal.MessageText.fixed;
import static io.codaprof.internal.MessageText.printable;
import static io.codaprof.internal.MessageText.size;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.unification.Definitions;
import io.codaprof.internal.unification.MetricOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What the root tells the user about a file that it has written.
 *
 * @param duration the time from the arrival of the last rank until the file was in place
 */
public record Summary(
    ProfileTarget output,
    long fileBytes,
    Duration duration,
    Definitions definitions,
    SystemTree system) {
  private static final int HOTTEST = 5;
  private static final int MARKED = 3;

  /** A copy of this summary for a file that has been renamed. */
  public Summary movedTo(Path file) {
    ProfileTarget moved =
        new ProfileTarget(file, output.aggregation(), output.compress(), output.attributes());
    return new Summary(moved, fileBytes, duration, definitions, system);
  }

  public Path file() {
    return output.file();
  }

  public List<MetricDef> metrics() {
    return definitions.metrics();
  }

  /** The size of all stored values, before any zlib compression. */
  public long dataBytes() {
    long bytes = 0;
    for (int metric = 0; metric < definitions.metrics().size(); metric++) {
      bytes += bytesPerLocation(metric) * definitions.locations();
    }
    return bytes;
  }

  /** The values' size with a location for each thread, and without strategies' own metrics. */
  public long unaggregatedBytes() {
    long bytes = 0;
    for (int metric = 0; metric < definitions.metrics().size(); metric++) {
      MetricDef each = definitions.metrics().get(metric);
      if (each.kind() != MetricDef.Kind.TUPLE
          && !each.name().equals(MetricDef.NUM_THREADS.name())) {
        bytes += bytesPerLocation(metric) * definitions.threads();
      }
    }
    return bytes;
  }

  /** A few lines for stderr. */
  public String text() {
    StringBuilder text = new StringBuilder("Wrote ");
    text.append(printable(file().toString())).append(" (").append(size(fileBytes));
    text.append("); finalization took ").append(fixed(duration.toNanos() / 1e9, 3)).append(" s\n");
    String ranks = output.attributes().get(Attributes.PROCESSES);
    text.append(ranks == null ? count(system.processCount(), "rank") : ranks + " ranks")
        .append(", ");
    text.append(count(definitions.tree().size(), "call path")).append(", system tree in ");
    text.append(count(system.recordCount(), "record")).append('\n');
    text.append(compression());
    appendHottest(text);
    boolean sampled = MetricDef.indexOf(metrics(), Inferred.SAMPLES.name()) >= 0;
    String inexact = ", visit counts are not exact";
    String later = sampled ? "inferred or in the callers'" : "in the callers'";
    appendMarked(text, Attributes.THROTTLED, "Throttled (later time is " + later + inexact);
    appendMarked(text, Attributes.SAMPLED, "Sampled (time is an estimate" + inexact);
    appendMarked(
        text,
        Attributes.COUNTED,
        "Counted (visits are exact, later time is " + (sampled ? "an estimate" : later));
    return text.toString();
  }

  private long bytesPerLocation(int metric) {
    return (long) definitions.storedRowCount(metric)
        * MetricOrder.cellBytes(definitions.metrics().get(metric).kind());
  }

  /** The lines of {@link #text} that say what selection and the strategy saved. */
  public String compression() {
    StringBuilder text = new StringBuilder();
    String kept = output.attributes().get(Attributes.KEPT_PROCESSES);
    if (kept != null) {
      text.append("Kept ").append(kept).append(" of ");
      text.append(output.attributes().get(Attributes.PROCESSES));
      text.append(" ranks in full; the others are summed by cluster on the node 'aggregated'\n");
    }
    long data = dataBytes();
    text.append("Aggregation ").append(output.aggregation().keyword()).append(": ");
    text.append(count(definitions.threads(), "thread")).append(" in ");
    text.append(count(definitions.locations(), "location")).append(", ");
    text.append(size(data)).append(output.compress() ? " of values before zlib" : " of values");
    long unaggregated = unaggregatedBytes();
    if ((output.aggregation() != Aggregation.NONE || kept != null)
        && data > 0
        && unaggregated > 0) {
      double ratio = (double) Math.max(data, unaggregated) / Math.min(data, unaggregated);
      text.append(" against ")
          .append(size(unaggregated))
          .append(kept == null ? " under none (" : " in full (");
      text.append(fixed(ratio, 1)).append(data <= unaggregated ? "x smaller)" : "x larger)");
    }
    return text.append('\n').toString();
  }

  private void appendHottest(StringBuilder text) {
    List<RegionDef> regions = definitions.tree().regions();
    List<Integer> hottest = new ArrayList<>();
    double total = 0;
    for (int region = 0; region < regions.size(); region++) {
      double seconds = definitions.seconds(region);
      total += seconds;
      int place = hottest.size();
      while (place > 0 && definitions.seconds(hottest.get(place - 1)) < seconds) {
        place--;
      }
      if (seconds > 0 && place < HOTTEST) {
        hottest.add(place, region);
      }
    }
    if (hottest.isEmpty()) {
      return;
    }
    text.append("Hottest regions by exclusive time, of ").append(fixed(total, 3));
    text.append(" s over all threads:\n");
    for (int region : hottest.subList(0, Math.min(HOTTEST, hottest.size()))) {
      RegionDef definition = regions.get(region);
      double seconds = definitions.seconds(region);
      // Nobody calls an artificial region, so its visits would only mislead.
      boolean artificial = definition.role().equals(RegionDef.ROLE_ARTIFICIAL);
      text.append(padded(fixed(100 * seconds / total, 1), 7)).append('%');
      boolean inferred = Inferred.is(definition);
      boolean estimated = inferred || definition.attributes().containsKey(Attributes.COUNTED);
      text.append(padded((estimated ? "~" : "") + fixed(seconds, 3), 11)).append(" s");
      long visits = definitions.visits(region);
      String bound = definition.attributes().containsKey(Attributes.VISITS_EXACT) ? "~" : "";
      if (inferred || artificial) {
        text.append(padded(inferred ? "inferred  " : "", 20));
      } else {
        text.append(padded(bound + visits, 11)).append(visits == 1 ? " visit   " : " visits  ");
      }
      text.append(label(definition)).append('\n');
    }
  }

  private void appendMarked(StringBuilder text, String attribute, String heading) {
    List<String> names = new ArrayList<>();
    for (RegionDef region : definitions.tree().regions()) {
      // A limit of depth or memory may have cost a counted method some visits.
      boolean untrue =
          attribute.equals(Attributes.COUNTED)
              && region.attributes().containsKey(Attributes.VISITS_EXACT);
      if (region.attributes().containsKey(attribute) && !untrue) {
        names.add(printable(region.name()));
      }
    }
    if (!names.isEmpty()) {
      int shown = Math.min(MARKED, names.size());
      text.append(heading).append("): ");
      text.append(String.join(", ", names.subList(0, shown)));
      text.append(shown < names.size() ? " and " + (names.size() - shown) + " more\n" : "\n");
    }
  }

  private static String label(RegionDef region) {
    RegionDef.Key key = region.key();
    if (key.equals(RegionDef.ROOT.key())) {
      return "(outside all regions)";
    }
    if (key.equals(RegionDef.OVERFLOW.key())) {
      return "(in OVERFLOW, beyond the memory limit)";
    }
    return key.equals(RegionDef.COLLAPSE.key())
        ? "(below the depth limit)"
        : printable(region.name());
  }

  private static String padded(String text, int width) {
    return " ".repeat(Math.max(1, width - text.length())).concat(text);
  }
}
