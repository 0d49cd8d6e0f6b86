package io.codaprof.internal.traces.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.traces.timeline.IndexContents.RankTrees;
import io.codaprof.internal.traces.timeline.IndexContents.ThreadTrees;
import io.codaprof.internal.traces.timeline.Picture.RowQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers what a timeline asks, to any number of threads. {@link IndexStore} provides one. */
public final class TimelineIndex {
  private static final int MOST_BINS = 4096;
  private static final int MOST_ROWS = 512;
  private static final int MOST_ARROWS = 400;
  private static final int[] ONE_ACTIVITY = {0};

  private final IndexFile file;
  private final IndexContents contents;
  private final int[] activities;
  private final int[] parents;
  private final int[] depths;

  TimelineIndex(Path path) throws IOException {
    file = new IndexFile(path);
    contents = new Gson().fromJson(new String(file.contents(), UTF_8), IndexContents.class);
    List<Outline.Call> paths = contents.outline().paths();
    activities = activitiesOf(paths);
    parents = paths.stream().mapToInt(Outline.Call::parent).toArray();
    depths = paths.stream().mapToInt(Outline.Call::depth).toArray();
  }

  static int[] activitiesOf(List<Outline.Call> paths) {
    return paths.stream()
        .map(path -> Activity.valueOf(path.activity().toUpperCase(Locale.ROOT)))
        .mapToInt(List.of(Activity.values())::indexOf)
        .toArray();
  }

  String logs() {
    return contents.logs();
  }

  public Outline outline() {
    return contents.outline();
  }

  /**
   * Draws rows.
   *
   * @throws IllegalArgumentException if the query is too large, or names no interval or thread
   */
  public Picture picture(Picture.Query query) throws DamagedIndexException {
    long[] edges = edges(query.from(), query.to(), query.bins());
    require(query.rows() != null && query.rows().size() <= MOST_ROWS);
    Map<Integer, Map<Integer, RowBins>> byThread = new HashMap<>();
    BitSet ranks = new BitSet();
    for (RowQuery row : query.rows()) {
      require(row != null && row.depth() >= -1);
      ranks.set(rankOf(row.thread()));
      byThread
          .computeIfAbsent(row.thread(), unused -> new HashMap<>())
          .put(row.depth(), new RowBins(edges, activities, IndexNode.SUMS));
    }
    for (Map.Entry<Integer, Map<Integer, RowBins>> thread : byThread.entrySet()) {
      fill(thread.getKey(), thread.getValue(), edges);
    }
    List<Picture.Row> rows = new ArrayList<>();
    for (RowQuery row : query.rows()) {
      Map<Integer, RowBins> levels = Objects.requireNonNull(byThread.get(row.thread()));
      rows.add(finish(row, Objects.requireNonNull(levels.get(row.depth())), edges));
    }
    return withArrows(rows, ranks, query.from(), query.to());
  }

  /**
   * Adds up an interval.
   *
   * @throws IllegalArgumentException if the query names no interval or thread
   */
  public IntervalProfile profile(IntervalProfile.Query query) throws DamagedIndexException {
    long[] edges = edges(query.from(), query.to(), 1);
    List<RankTrees> ranks = contents.ranks();
    List<ThreadTrees> threads = contents.threads();
    if (query.thread() != -1) {
      ranks = List.of(ranks.get(rankOf(query.thread())));
      threads = List.of(threads.get(query.thread()));
    }
    PathTimes times = new PathTimes(parents.length);
    long pauses = 0;
    long flushes = 0;
    long critical = 0;
    for (RankTrees rank : ranks) {
      pauses += marks(rank.pauses(), edges).total();
    }
    for (ThreadTrees thread : threads) {
      TrackSweep.run(file, thread.calls(), edges, times);
      flushes += marks(thread.flushes(), edges).total();
      critical += marks(thread.critical(), mirrored(edges)).total();
    }
    return new IntervalProfile(times.list(), pauses, flushes, critical);
  }

  /** One sweep serves all levels of a thread's stack. */
  private void fill(int thread, Map<Integer, RowBins> rows, long[] edges)
      throws DamagedIndexException {
    IndexNode calls = contents.threads().get(thread).calls();
    RowBins lane = rows.get(-1);
    if (lane != null && rows.size() == 1) {
      TrackSweep.run(file, calls, edges, lane);
      return;
    }
    @Nullable RowBins[] levels = new RowBins[outline().threads().get(thread).depth()];
    for (int depth = 0; depth < levels.length; depth++) {
      levels[depth] = rows.get(depth);
    }
    TrackSweep.Sink stack =
        (bin, path, nanos, visits) -> {
          if (lane != null) {
            lane.add(bin, path, nanos, visits);
          }
          for (int at = path; depths[at] >= 0; at = parents[at]) {
            RowBins level = levels[depths[at]];
            if (level != null) {
              level.add(bin, at, nanos, at == path ? visits : 0);
            }
          }
        };
    TrackSweep.run(file, calls, edges, stack);
  }

  private Picture.Row finish(RowQuery row, RowBins bins, long[] edges)
      throws DamagedIndexException {
    if (row.depth() >= 0) {
      return new Picture.Row(bins.shares(false), bins.calls(), null, null, null);
    }
    RankTrees rank = contents.ranks().get(rankOf(row.thread()));
    ThreadTrees thread = contents.threads().get(row.thread());
    return new Picture.Row(
        bins.shares(false),
        bins.calls(),
        strip(rank.pauses(), edges, false),
        strip(thread.flushes(), edges, false),
        strip(row.wholeRank() ? rank.critical() : thread.critical(), mirrored(edges), true));
  }

  private @Nullable String strip(@Nullable IndexNode track, long[] edges, boolean backwards)
      throws DamagedIndexException {
    return track == null ? null : marks(track, edges).shares(backwards);
  }

  private RowBins marks(@Nullable IndexNode track, long[] edges) throws DamagedIndexException {
    RowBins bins = new RowBins(edges, ONE_ACTIVITY, 1);
    TrackSweep.run(file, track, edges, bins);
    return bins;
  }

  /** A message between two of the ranks is in two trees, and is taken from the receiver's. */
  private Picture withArrows(List<Picture.Row> rows, BitSet ranks, long from, long to)
      throws DamagedIndexException {
    List<RankTrees> trees = ranks.stream().mapToObj(contents.ranks()::get).toList();
    long sent = 0;
    long received = 0;
    for (RankTrees rank : trees) {
      sent += MessageTree.count(file, rank.sent(), from, to);
      received += MessageTree.count(file, rank.received(), from, to);
    }
    int thinning = (int) ((Math.max(sent, received) - 1) / MOST_ARROWS + 1);
    List<Picture.Arrow> arrows = new ArrayList<>();
    for (RankTrees rank : trees) {
      MessageTree.pick(file, rank.sent(), from, to, thinning, arrows);
    }
    arrows.removeIf(arrow -> ranks.get(rankOf(arrow.receiver())));
    for (RankTrees rank : trees) {
      MessageTree.pick(file, rank.received(), from, to, thinning, arrows);
    }
    return new Picture(rows, arrows, thinning);
  }

  private int rankOf(int thread) {
    require(thread >= 0 && thread < contents.threads().size());
    return outline().threads().get(thread).rank();
  }

  private static long[] edges(long from, long to, int bins) {
    require(from >= 0 && from < to && to < IndexContents.MIRROR && bins > 0 && bins <= MOST_BINS);
    long[] edges = new long[bins + 1];
    long length = to - from;
    for (int edge = 0; edge <= bins; edge++) {
      edges[edge] = from + length / bins * edge + (length % bins * edge + bins - 1) / bins;
    }
    return edges;
  }

  private static long[] mirrored(long[] edges) {
    long[] mirrored = new long[edges.length];
    for (int edge = 0; edge < edges.length; edge++) {
      mirrored[edges.length - 1 - edge] = IndexContents.MIRROR - edges[edge];
    }
    return mirrored;
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException("This names no interval and threads of the trace.");
    }
  }
}
