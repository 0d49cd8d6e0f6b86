package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.SizeKey;
import io.codaprof.internal.report.OtherLibrary;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Traffic;
import io.codaprof.internal.report.Traffic.Bar;
import io.codaprof.internal.report.Traffic.Pair;
import io.codaprof.internal.report.WithoutAgent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The views of who sent to whom, and of the sizes of messages. */
final class MessageSheets {
  private static final int BAR_WIDTH = 12;

  /** The bars that have this in common form one histogram. */
  private record Histogram(int path, SizeKey.Direction direction) {
    Histogram(Bar bar) {
      this(bar.path().map(CallPath::id).orElse(-1), bar.key().direction());
    }
  }

  private final CubeFile file;
  private final List<String> notices;

  /** What a reader must know about a sheet is added to the notices. */
  MessageSheets(CubeFile file, List<String> notices) {
    this.file = file;
    this.notices = notices;
  }

  Sheet<?> of(View view, Report.Request request, Scope scope, int limit) throws CubeFileException {
    if (!Traffic.isIn(file)) {
      throw new CubeFileException(
          "--view %s needs counts of messages, and %s has none: %s"
              .formatted(view, file.path(), whyNone()));
    }
    if (request.metric().isPresent()) {
      throw new CubeFileException(
          "--view " + view + " has its own columns, so leave --metric out.");
    }
    if (view == View.MESSAGES && request.root().isPresent()) {
      throw new CubeFileException(
          "--view messages covers the whole run, so leave --root out, or use --view sizes.");
    }
    long uncounted = file.groups().stream().filter(group -> !Traffic.isIn(group)).count();
    if (uncounted > 0) {
      notices.add("The messages of " + NumberText.count(uncounted, "rank") + " were not counted.");
    }
    return view == View.MESSAGES ? pairs(limit) : sizes(scope, limit);
  }

  private String whyNone() {
    String instead = " --view flat --metric bytes_sent may still show who sends how much.";
    if (Predicted.machine(file).isPresent()) {
      return "it is a prediction. Use the profile of the traced run.";
    }
    if (OtherLibrary.ran(file)) {
      return OtherLibrary.REASON;
    }
    if (WithoutAgent.is(file)) {
      return "the run had no agent. Add -javaagent:coda.jar, or leave out --no-agent.";
    }
    return file.attributes().containsKey(Attributes.RUN_ID)
        ? "an earlier Coda made it, or the program did not use MPI." + instead
        : "only a run under Coda records them." + instead;
  }

  private Sheet<Pair> pairs(int limit) {
    List<Pair> pairs = new ArrayList<>();
    file.groups().forEach(group -> pairs.addAll(Traffic.pairs(group)));
    pairs.sort(
        Comparator.<Pair>comparingLong(pair -> -pair.count().bytes())
            .thenComparingLong(pair -> -pair.count().messages())
            .thenComparingInt(pair -> pair.from().rank())
            .thenComparingInt(Pair::to));
    if (pairs.isEmpty()) {
      notices.add("No rank sent a point-to-point message. --view sizes has the collectives.");
    }
    if (pairs.stream().anyMatch(pair -> pair.to() == Traffic.UNLISTED)) {
      notices.add(
          "A sender lists its %d busiest receivers, and one more row has the others.%s"
              .formatted(
                  MessageTable.MOST_STORED,
                  Processes.hasSums(file) ? " If a sum has that row, the rest are minima." : ""));
    }
    return new Sheet<>("Point-to-point messages by world rank, without collectives", pairs, limit)
        .field("from", pair -> Processes.isSum(pair.from()) ? Double.NaN : pair.from().rank())
        .field("to", pair -> pair.to() == Traffic.UNLISTED ? Double.NaN : pair.to())
        .right("from", pair -> sender(pair.from()))
        .right("to", pair -> pair.to() == Traffic.UNLISTED ? "others" : "" + pair.to())
        .column("messages", "messages", COUNT, pair -> pair.count().messages())
        .column("bytes", "bytes", COUNT, pair -> pair.count().bytes())
        .column("", "mean bytes", COUNT, p -> (double) p.count().bytes() / p.count().messages())
        .field("processes", pair -> Processes.held(pair.from()));
  }

  private static String sender(LocationGroup group) {
    return Processes.isSum(group) ? Processes.label(group) : Integer.toString(group.rank());
  }

  private Sheet<Bar> sizes(Scope scope, int limit) {
    Traffic traffic = new Traffic(file);
    Map<SizeKey, Bar> sums = new HashMap<>();
    for (LocationGroup group : file.groups()) {
      for (Bar bar : traffic.bars(group)) {
        sums.merge(bar.key(), bar, (a, b) -> new Bar(a.path(), a.key(), a.count().plus(b.count())));
      }
    }
    List<Bar> bars = new ArrayList<>(sums.values());
    if (bars.stream().anyMatch(bar -> bar.path().isEmpty())) {
      notices.add(
          "A rank lists its %d busiest sizes by call path. The others have none, and may belong to any."
              .formatted(MessageTable.MOST_STORED));
    }
    bars.removeIf(bar -> !bar.path().map(scope::contains).orElse(scope.isWhole()));
    if (bars.isEmpty()) {
      notices.add("No message was sent or received here.");
    }
    Map<Histogram, Long> totals = new HashMap<>();
    bars.forEach(bar -> totals.merge(new Histogram(bar), bar.count().messages(), Long::sum));
    bars.sort(
        Comparator.<Bar>comparingLong(bar -> -totals.getOrDefault(new Histogram(bar), 0L))
            .thenComparingInt(bar -> new Histogram(bar).path)
            .thenComparing(bar -> bar.key().direction())
            .thenComparingInt(bar -> bar.key().sizeClass()));
    return new Sheet<>("Sizes of messages in bytes, by call path, over all ranks", bars, limit)
        .field("call_path", bar -> bar.path().map(path -> (double) path.id()).orElse(Double.NaN))
        .field("region", bar -> bar.path().map(PathLabel::of).orElse(""))
        .field("caller", bar -> caller(bar).orElse(""))
        .field("min_bytes", bar -> bar.key().leastBytes())
        .field("max_bytes", bar -> bar.key().mostBytes())
        .right("size", bar -> range(bar.key()))
        .column("messages", "messages", COUNT, bar -> bar.count().messages())
        .left("share", bar -> hashes(bar, totals.getOrDefault(new Histogram(bar), 1L)))
        .column("bytes", "bytes", COUNT, bar -> bar.count().bytes())
        .column("direction", "direction", TEXT, bar -> ReportText.key(bar.key().direction()))
        .left("call", MessageSheets::call);
  }

  private static Optional<String> caller(Bar bar) {
    return bar.path().flatMap(CallPath::parent).map(PathLabel::of);
  }

  private static String call(Bar bar) {
    return bar.path().map(PathLabel::of).orElse("(other call paths)")
        + caller(bar).map(name -> " in " + name).orElse("");
  }

  private static String range(SizeKey key) {
    return NumberText.count((double) key.leastBytes())
        + (key.mostBytes() > key.leastBytes()
            ? "-" + NumberText.count((double) key.mostBytes())
            : "");
  }

  private static String hashes(Bar bar, long total) {
    return "#".repeat((int) Math.ceil((double) BAR_WIDTH * bar.count().messages() / total));
  }
}
